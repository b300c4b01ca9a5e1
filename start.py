"""Set the course up in .venv, then open it, test it, mark it, print it or publish it.

    python start.py [--restore LESSON] [JupyterLab's options]
    python start.py test [pytest's options]
    python start.py mark FOLDER [--out marks.csv]
    python start.py papers LIST [--lesson NUMBER ...]
    python start.py handouts [FOLDER] [--from LESSONS] [--answers]
    python start.py site [FOLDER]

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
LONGEST_ROOT = 60  # Windows allows a path 260 characters, and JupyterLab's files need the rest
LESSONS, TESTS = "requirements-lessons.txt", "requirements.txt"
UNFINISHED = b"unfinished"
COMMANDS = {
    "mark": "_teacher.mark",
    "papers": "_teacher.papers",
    "handouts": "_teacher.handouts",
    "site": "_hosts.site",
}


def read(path):
    # type: (str) -> bytes
    if not os.path.exists(path):
        return b""
    with open(path, "rb") as file:
        return file.read()


def place_for_venv(root, windows):
    # type: (str, bool) -> str
    beside = os.path.join(root, ".venv")
    at_home = os.path.join(os.path.expanduser("~"), ".tictactoe-venv")
    if not windows or read(os.path.join(beside, "installed.txt")) not in (b"", UNFINISHED):
        return beside
    return at_home if len(root) > LONGEST_ROOT or os.path.exists(at_home) else beside


VENV = place_for_venv(ROOT, WINDOWS)
SCRIPTS = os.path.join(VENV, "Scripts" if WINDOWS else "bin")
PYTHON = os.path.join(SCRIPTS, "python.exe" if WINDOWS else "python")
RECEIPT = os.path.join(VENV, "installed.txt")  # holds UNFINISHED or a fingerprint


def write_receipt(content):
    # type: (bytes) -> None
    with open(RECEIPT, "wb") as file:
        file.write(content)


def fingerprint(requirements):
    # type: (str) -> bytes
    wanted = [read(name) for name in sorted({LESSONS, requirements, "pyproject.toml"})]
    return hashlib.sha256(b"".join(wanted)).hexdigest().encode()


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


def set_up(requirements):
    # type: (str) -> None
    receipt = read(RECEIPT)
    # Mend an install that was cut short by starting over: pip trusts a half-written package.
    reusable = receipt != UNFINISHED and venv_works()
    if reusable and receipt in (fingerprint(requirements), fingerprint(TESTS)):
        return
    print("Installing the course into %s. This needs the internet, once." % VENV)
    sys.stdout.flush()
    install = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "-r", requirements]
    advice = "The install failed. Read pip's message above, and check your internet connection."
    if reusable and receipt:
        # Rehearse first, so that having no network cannot spoil an install that works.
        try:
            step(install + ["--dry-run", "--quiet"], advice)
        except SystemExit:
            if requirements == TESTS:
                raise
            sys.stderr.write("For now, going on with what was installed before.\n")
            return
    if not reusable:
        step(
            [sys.executable, "-m", "venv", "--clear", VENV],
            "Could not make .venv. Check that you may write in this folder and, on Debian or "
            "Ubuntu, that python3-venv is installed.",
        )
    write_receipt(UNFINISHED)
    step(install, advice)
    write_receipt(fingerprint(requirements))


def hand_over(arguments):
    # type: (list[str]) -> None
    """Let the venv's Python take over, with Ctrl-C and the exit code."""
    os.environ["PATH"] = SCRIPTS + os.pathsep + os.environ.get("PATH", os.defpath)
    # The install's own note of where the package is fails after a move, or on Windows at an accent.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [ROOT, os.environ.get("PYTHONPATH")]))
    if WINDOWS:  # its exec returns to the prompt while the program still runs
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call([PYTHON] + arguments))
    os.execv(PYTHON, [PYTHON] + arguments)


def main(arguments):
    # type: (list[str]) -> None
    version = sys.version_info[:2]
    if version < OLDEST:
        sys.exit("This course needs Python %d.%d or newer, but this is %d.%d." % (OLDEST + version))
    command = arguments[0] if arguments else ""
    called_from = os.getcwd()
    os.chdir(ROOT)
    try:
        set_up(TESTS if command == "test" else LESSONS)
    except KeyboardInterrupt:
        sys.stderr.write("\nStopped. Run start.py again to finish the install.\n")
        sys.exit(130)
    except OSError as error:
        sys.exit("Could not set up .venv: %s" % error)
    if command == "test":
        hand_over(["-m", "pytest", "--numprocesses=auto", "--maxprocesses=4"] + arguments[1:])
    elif command in COMMANDS:
        os.chdir(called_from)  # their paths are the user's, and -P keeps files there unimported
        hand_over(["-P", "-m", "tictactoe." + COMMANDS[command]] + arguments[1:])
    else:
        hand_over(["-m", "tictactoe._hosts.launcher"] + arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
