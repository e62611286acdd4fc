"""The standard library works, but for what needs a network, a thread, a screen or a disk."""

import re
import sys

import pytest

from graders.runtimes.python.session import Session

SCREEN = "curses idlelib readline tkinter turtle turtledemo antigravity"
NETWORK = "nis ssl"
ONE_SYSTEM = (
    "crypt fcntl grp msvcrt nt ossaudiodev pty pwd resource spwd syslog termios tty winreg winsound"
)
INSTALLERS = "ensurepip msilib venv"
LEFT_OUT = f"{SCREEN} {NETWORK} {ONE_SYSTEM} {INSTALLERS}".split()

# These load data, a shared library or a setting when they are first used.
USES = """
zoneinfo.ZoneInfo("Europe/Berlin").utcoffset(datetime.datetime(2026, 7, 1)).seconds == 7200
"Asia/Tokyo" in zoneinfo.available_timezones()
datetime.datetime.strptime("1 March 2026", "%d %B %Y").strftime("%a") == "Sun"
datetime.datetime.now().astimezone().year > 2020
time.localtime(0).tm_year == 1970 and time.process_time() >= 0
calendar.month(2026, 2).split()[0] == "February"
mimetypes.guess_type("a.png")[0] == "image/png"
hashlib.sha256(b"").hexdigest()[:4] == "e3b0" and hashlib.new("sha3_256").digest_size == 32
hmac.new(b"k", b"m", "md5").digest_size == 16
len(secrets.token_hex(4)) == 8 and 0 <= random.SystemRandom().random() < 1
uuid.uuid4().version == 4 and uuid.uuid5(uuid.NAMESPACE_DNS, "a").version == 5
uuid.uuid1().version == 1
bz2.decompress(bz2.compress(b"a")) == lzma.decompress(lzma.compress(b"a")) == b"a"
gzip.decompress(gzip.compress(b"a")) == b"a"
zipfile.ZipFile(io.BytesIO(), "w", zipfile.ZIP_DEFLATED).writestr("a", "b") is None
tarfile.open(fileobj=io.BytesIO(), mode="w:gz").addfile(tarfile.TarInfo("a")) is None
sqlite3.connect(":memory:").execute("select 1 order by 1").fetchall() == [(1,)]
decimal.Decimal(1) / 8 == fractions.Fraction(1, 8)
unicodedata.name("ä").endswith("DIAERESIS") and "\\N{DEGREE SIGN}" == "°"
"ä".encode("cp1252") + "日".encode("shift_jis") + "ä".encode("idna") == b"\\xe4\\x93\\xfaxn--4ca"
locale.setlocale(locale.LC_ALL, "") and locale.format_string("%.1f", 1.5) == "1.5"
gettext.gettext("a") == "a"
platform.python_version().startswith("3.") and type(platform.system()) is str
type(platform.platform()) is str
sysconfig.get_python_version().startswith("3.") and "stdlib" in sysconfig.get_paths()
os.path.isabs(os.path.abspath("a")) and os.path.isabs(os.getcwd())
not pathlib.Path("none.txt").exists() and not os.path.isfile("none.txt")
pathlib.Path("a").resolve().name == "a"
glob.glob("*.none") == []
shutil.get_terminal_size().columns == 80
tempfile.SpooledTemporaryFile().write(b"a") == 1
xml.etree.ElementTree.fromstring("<a b='c'/>").get("b") == "c"
xml.dom.minidom.parseString("<a/>").firstChild.tagName == "a"
html.unescape("&auml;") == "ä" and urllib.parse.quote("ä") == "%C3%A4"
email.message_from_string("To: a").as_string().startswith("To: a")
tomllib.loads("a = 1") == json.loads('{"a": 1}') == pickle.loads(pickle.dumps({"a": 1}))
plistlib.loads(plistlib.dumps([1])) == [1]
argparse.ArgumentParser().format_help().startswith("usage")
argparse.ArgumentParser().parse_args() == argparse.Namespace()
logging.basicConfig() or logging.warning("a") is None
doctest.testmod().failed == 0
unittest.main(exit=False).result.wasSuccessful()
unittest.mock.Mock(return_value=1)() == 1
timeit.timeit("1", number=1) >= 0
cProfile.Profile().runcall(abs, -1) == 1
tracemalloc.start() or len(tracemalloc.get_traced_memory()) == 2
"text" in inspect.signature(textwrap.dedent).parameters
"len(" in pydoc.render_doc(len, renderer=pydoc.plaintext)
help(len) is None
dis.Bytecode("a").dis() and traceback.format_stack()
ctypes.c_uint8(257).value == 1
queue.Queue().put(1) is None and threading.Lock().acquire()
sched.scheduler().run() is None
asyncio.run(asyncio.sleep(0.001, 1)) == 1
getpass.getpass() == "secret"
list(fileinput.input()) == ["secret\\n"]
"""


def test_every_module_can_be_imported(sandbox):
    with Session(sandbox) as session:
        names = session.call("import sys; sorted(sys.stdlib_module_names)").value.items
    wanted = [name for name in names if name[0] != "_" and name not in LEFT_OUT]
    assert len(wanted) > 150
    for name in wanted:
        with Session(sandbox) as session:
            assert session.run(f"import {name}").error is None, name


@pytest.mark.parametrize("use", USES.strip().splitlines())
def test_a_module_can_be_used(sandbox, use):
    modules = {
        *re.findall(r"xml\.\w+\.\w+|urllib.parse|unittest.mock", use),
        *sys.stdlib_module_names.intersection(re.findall(r"(?<![.\w])(\w+)\.", use)),
    }
    with Session(sandbox) as session:
        outcome = session.run(f"import {', '.join(modules or ['sys'])}\nassert {use}", "secret\n")
    assert outcome.error is None
