"""Set the course up in .venv, then open it or test it.

    python start.py [JupyterLab's options]
    python start.py test [pytest's options]

Keep to syntax that Python 2.7 can parse, so that any Python gets as far as the version check.
"""

import hashlib
import os
import signal
import subprocess
import sys

OLDEST = (3, 11)
WINDOWS = os.name == "nt"
ROOT = os.path.dirname(os.path.realpath(__file__))
VENV = os.path.join(ROOT, ".venv")
SCRIPTS = os.path.join(VENV, "Scripts" if WINDOWS else "bin")
PYTHON = os.path.join(SCRIPTS, "python.exe" if WINDOWS else "python")
RECEIPT = os.path.join(VENV, "installed.txt")  # holds UNFINISHED or a fingerprint
UNFINISHED = b"unfinished"


def read(path):
    # type: (str) -> bytes
    if not os.path.exists(path):
        return b""
    with open(path, "rb") as file:
        return file.read()


def write_receipt(content):
    # type: (bytes) -> None
    with open(RECEIPT, "wb") as file:
        file.write(content)


def fingerprint():
    # type: () -> bytes
    """Changes when the requirements do, or when the folder moves and the install loses it."""
    wanted = os.fsencode(ROOT) + read("requirements.txt") + read("pyproject.toml")
    return hashlib.sha256(wanted).hexdigest().encode()


def venv_works():
    # type: () -> bool
    check = [PYTHON, "-c", "import pip, sys; sys.exit(sys.version_info < %r)" % (OLDEST,)]
    return os.path.exists(PYTHON) and subprocess.call(check, stderr=subprocess.DEVNULL) == 0


def step(command, advice):
    # type: (list[str], str) -> None
    # Hold stderr back until the command fails: after Ctrl-C it is only a traceback.
    result = subprocess.run(command, stderr=subprocess.PIPE, text=True, errors="replace")
    if result.returncode != 0:
        sys.stderr.write("%s\n%s Then run start.py again.\n" % (result.stderr, advice))
        sys.exit(result.returncode)


def set_up():
    # type: () -> None
    # Mend an install that was cut short by starting over: pip trusts a half-written package.
    reusable = read(RECEIPT) != UNFINISHED and venv_works()
    if reusable and read(RECEIPT) == fingerprint():
        return
    print("Installing the course into %s. This needs the internet, once." % VENV)
    sys.stdout.flush()
    if not reusable:
        step(
            [sys.executable, "-m", "venv", "--clear", VENV],
            "Could not make .venv. Check that you may write in this folder and, on Debian or "
            "Ubuntu, that python3-venv is installed.",
        )
    write_receipt(UNFINISHED)
    step(
        [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "-r", "requirements.txt"],
        "The install failed. Read pip's message above, and check your internet connection.",
    )
    write_receipt(fingerprint())


def hand_over(arguments):
    # type: (list[str]) -> None
    """Let the venv's Python take over, with Ctrl-C and the exit code."""
    os.environ["PATH"] = SCRIPTS + os.pathsep + os.environ.get("PATH", os.defpath)
    if WINDOWS:  # its exec returns to the prompt while the program still runs
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call([PYTHON] + arguments))
    os.execv(PYTHON, [PYTHON] + arguments)


def main(arguments):
    # type: (list[str]) -> None
    version = sys.version_info[:2]
    if version < OLDEST:
        sys.exit("This course needs Python %d.%d or newer, but this is %d.%d." % (OLDEST + version))
    os.chdir(ROOT)
    try:
        set_up()
    except KeyboardInterrupt:
        sys.stderr.write("\nStopped. Run start.py again to finish the install.\n")
        sys.exit(130)
    except OSError as error:
        sys.exit("Could not set up .venv: %s" % error)
    if arguments[:1] == ["test"]:
        hand_over(["-m", "pytest"] + arguments[1:])
    else:
        hand_over(["-m", "tictactoe._jupyter.server", "notebooks"] + arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
