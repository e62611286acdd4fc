import ssl

from flask import Flask

from app.cluster.broker import Broker


def settings_for(url):
    app = Flask("app")
    app.config.update(BROKER=url, SESSION_COOKIE_NAME="kreide")
    return Broker(app).celery.connection_for_write().ssl


def test_an_encrypted_broker_has_to_prove_who_it_is():
    assert settings_for("rediss://127.0.0.1/0")["ssl_cert_reqs"] == ssl.CERT_REQUIRED
    assert settings_for("rediss://127.0.0.1/0?ssl_ca_certs=own.pem") == {"ssl_ca_certs": "own.pem"}
    assert not settings_for("redis://127.0.0.1/0")
