# coding: utf-8
"""Build or refresh the private environments of `play` and `check`.

This runs on whatever Python the user has, with nothing installed. So it keeps to syntax that Python 2.7 can read, and
tells everything in both languages.
"""

import glob
import hashlib
import os
import subprocess
import sys

ROOT = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
OLDEST = (3, 11)
WINDOWS = os.name == "nt"
OFFLINE = ("NewConnectionError", "NameResolutionError", "ConnectTimeoutError", "ReadTimeoutError", "ProxyError")
"""What pip prints when it cannot reach the packages."""


def in_project(*parts):
    return os.path.join(ROOT, *parts)


def say(german, english, **params):
    sys.stderr.write("{}\n{}\n".format(german, english).format(**params))
    sys.stderr.flush()


def stop(german, english, **params):
    sys.stderr.write("\n")
    say(german, english, **params)
    sys.exit(1)


def hand_over(command):
    """Hand over to the command, so that it gets the keyboard's signals and its exit status is ours."""
    if not WINDOWS:
        os.execv(command[0], command)
    # On Windows `execv` would give the prompt back at once. Ctrl-C reaches both processes there.
    child = subprocess.Popen(command)
    while True:
        try:
            sys.exit(child.wait())
        except KeyboardInterrupt:
            continue


def environment(name, extras, for_pip=()):
    """The Python of an up-to-date environment `.venv-NAME` that holds the project and these extras."""
    if sys.version_info < OLDEST:
        switch_python()
    folder = in_project(".venv-" + name)
    python = os.path.join(folder, "Scripts", "python.exe") if WINDOWS else os.path.join(folder, "bin", "python")
    try:
        if not (is_usable(folder, python) and is_current(folder, extras)):
            with locked(folder + ".lock"):
                if not is_usable(folder, python):
                    create(folder)
                if not is_current(folder, extras):
                    install(folder, python, extras, for_pip)
    except KeyboardInterrupt:
        stop("Abgebrochen. Beim nächsten Start geht es weiter.", "Stopped. The next start will carry on.")
    except OSError as error:
        stop(
            "In diesem Ordner lässt sich nichts einrichten. Ist Platz frei? Sonst kopiere ihn zu deinen Dokumenten.",
            "Nothing can be set up in this folder. Is there free space? If so, copy it to your documents.\n({error})",
            error=error,
        )
    return python


def switch_python():
    """Start again with a newer Python. On a Mac, for one, `python3` may stay the old one after an install."""
    for minor in range(OLDEST[1], OLDEST[1] + 10):
        command = ["py", "-3.{}".format(minor)] if WINDOWS else ["/usr/bin/env", "python3.{}".format(minor)]
        if works(command):
            hand_over(command + sys.argv)
    stop(
        "Die Spiele brauchen Python {needed} oder neuer, hier läuft {found}. Installiere es von {address}",
        "The games need Python {needed} or newer, and this is {found}. Install it from {address}",
        needed="{}.{}".format(*OLDEST),
        found="{}.{}".format(*sys.version_info),
        address="https://www.python.org/downloads/",
    )


def works(python):
    try:
        with open(os.devnull, "w") as nowhere:
            return subprocess.call(python + ["-S", "-c", ""], stdout=nowhere, stderr=nowhere) == 0
    except OSError:
        return False


def locked(path):
    """An open file that keeps a second start waiting. The system lifts the lock however this process ends."""
    file = open(path, "w")  # noqa: SIM115
    if WINDOWS:
        import errno
        import msvcrt

        while True:
            try:
                msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
                break
            except OSError as error:
                if error.errno != errno.EDEADLOCK:  # That error only means that ten seconds have passed.
                    raise
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX)
    return file


def read_file(folder, name):
    try:
        with open(os.path.join(folder, name), "rb") as file:
            return file.read()
    except OSError:
        return b""


def write_file(folder, name, content):
    with open(os.path.join(folder, name), "wb") as file:
        file.write(content)


def origin():
    """The system, the Python and the folder that an environment is built for. It works with no others."""
    return os.fsencode("{} {}.{} {}".format(sys.platform, sys.version_info[0], sys.version_info[1], ROOT))


def is_usable(folder, python):
    return read_file(folder, "origin") == origin() and works([python])


def requirements(extras):
    """What must be installed, as words: a digest of the dependencies, and the extras."""
    digest = hashlib.sha256(read_file(ROOT, "pyproject.toml") + read_file(ROOT, "constraints.txt")).hexdigest()
    return [word.encode() for word in [digest] + extras]


def is_current(folder, extras):
    return set(requirements(extras)) <= set(read_file(folder, "installed").split())


def create(folder):
    try:
        import ensurepip  # noqa: F401
        import venv
    except ImportError:
        stop(
            "Diesem Python fehlt der Teil „venv“. Unter Debian, Ubuntu und Mint hilft: {command}",
            "This Python lacks its part “venv”. On Debian, Ubuntu and Mint, run: {command}",
            command="sudo apt install python{}.{}-venv".format(*sys.version_info),
        )
    try:
        venv.create(folder, clear=True, symlinks=not WINDOWS, with_pip=True)
    except (subprocess.CalledProcessError, ValueError) as error:
        raise OSError(str(error))
    write_file(folder, "origin", origin())


def install(folder, python, extras, for_pip):
    say(
        "Ich lade, was die Spiele brauchen. Das dauert einmalig ein paar Minuten und braucht Internet.",
        "Fetching what the games need. This takes a few minutes, once, and needs the internet.",
    )
    write_file(folder, "installed", b"")
    log = os.path.join(folder, "install.log")
    project = list(for_pip) + ["--editable", ".[{}]".format(",".join(extras)) if extras else "."]
    done, output = pip(python, ["--constraint", "constraints.txt"] + project, log)
    if not done and not any(sign in output for sign in OFFLINE) and not os.environ.get("CI"):
        # The tested versions may not be built for a Python that came out later, or for an older computer.
        say("Ich versuche es mit anderen Versionen.", "Trying other versions.")
        done, output = pip(python, project, log)
    if done:
        point_at_source(folder)
        write_file(folder, "installed", b" ".join(requirements(extras)))
    elif any(sign in output for sign in OFFLINE):
        stop(
            "Keine Verbindung zum Internet. Verbinde dich und starte noch einmal; danach geht es auch ohne.",
            "There is no connection to the internet. Connect and start again; after that you will not need it.",
        )
    else:
        sys.stderr.write("\n".join(output.splitlines()[-10:]) + "\n")
        stop(
            "Die Einrichtung ist gescheitert. Ist dein Python ganz neu, nimm die Version davor. Alles Weitere: {log}",
            "The set-up failed. If your Python is brand new, take the version before it. The details are in {log}",
            log=log,
        )


def point_at_source(folder):
    """Make the path to `src` relative. Python 3.11 on Windows misreads pip's absolute one if it holds an umlaut."""
    library = "Lib" if WINDOWS else "lib/*"
    for path in glob.glob(os.path.join(glob.escape(folder), library, "site-packages", "*wasserspiele.pth")):
        packages, name = os.path.split(path)
        write_file(packages, name, os.fsencode(os.path.relpath(in_project("src"), packages)))


def pip(python, arguments, log):
    """Install, with a dot now and then as a sign of life. Returns whether it worked, and pip's output."""
    command = [python, "-m", "pip", "install", "--no-input", "--disable-pip-version-check", "--retries", "2"]
    with open(log, "w+", errors="replace") as file:
        child = subprocess.Popen(
            command + ["--only-binary", ":all:"] + arguments, cwd=ROOT, stdout=file, stderr=subprocess.STDOUT
        )
        while child.returncode is None:
            try:
                child.wait(2)
            except subprocess.TimeoutExpired:
                sys.stderr.write(".")
                sys.stderr.flush()
        sys.stderr.write("\n")
        file.seek(0)
        return child.returncode == 0, file.read()
