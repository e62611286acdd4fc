import os

from graders.sandbox.wasm import cache


def test_only_what_another_version_has_left_unused_is_cleared(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "user_cache_path", lambda *_, **__: tmp_path)

    def made_long_ago(version, *packages):
        monkeypatch.setattr(cache, "version", lambda _name: version)
        image = cache.locate(packages)
        image.root.mkdir(parents=True)
        image.code.touch()
        for path in image.code, image.folder:
            os.utime(path, (0, 0))
        return image

    left, in_use, own, own_too = (made_long_ago(*each) for each in ["1", "2", "3", ("3", "scipy")])
    cache.note_use(in_use)
    cache.clear_other_versions(own)
    kept = {path for image in (in_use, own, own_too) for path in (image.code, image.folder)}
    assert set(left.code.parent.iterdir()) == kept
