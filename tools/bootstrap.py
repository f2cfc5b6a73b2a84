# coding: utf-8
"""Build or refresh the private environments of `play` and `check`.

This runs on whatever Python the user has, with nothing installed. So it keeps to syntax that Python 2.7 can read, and
tells everything in both languages.
"""

import glob
import hashlib
import os
import re
import subprocess
import sys
import sysconfig

ROOT = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
OLDEST = (3, 11)
WINDOWS = os.name == "nt"
OFFLINE = ("NewConnectionError", "NameResolutionError", "ConnectTimeoutError", "ReadTimeoutError", "ProxyError")
"""What pip prints when it cannot reach the packages."""
BLAMED = r"(?:requested \(constraint\) |No matching distribution found for |ERROR: Package ')([\w-]+)"
"""How pip names a package that it cannot install."""
OPTIONAL = ("numba", "open-spiel", "pettingzoo", "typst")
"""These are not built for every computer. Without one of them, only its own feature is missing."""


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
    # An installed project is found through a `.pth` file. Python skips that if it is flagged as hidden, as iCloud does.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [in_project("src"), os.environ.get("PYTHONPATH")]))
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
    # Windows on ARM also runs the Python for Intel, whose packages are other ones.
    system = sysconfig.get_platform() if WINDOWS else sys.platform
    return os.fsencode("{} {}.{} {}".format(system, sys.version_info[0], sys.version_info[1], ROOT))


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
    pins = read_file(ROOT, "constraints.txt").decode().splitlines()
    # In CI a pin that cannot be installed is a mistake of ours.
    done, output = fetch(python, declared(extras), pins, for_pip, log, strict=bool(os.environ.get("CI")))
    if done:
        done, output = pip(python, ["--no-deps", "--editable", "."], log)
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


def name_of(requirement):
    return re.match(r"[\w-]*", requirement).group().lower().replace("_", "-")


def declared(extras):
    """The requirements of the project and of these extras.

    The optional ones lose their markers, because trying tells better than a marker whether there is a wheel.
    """
    import tomllib

    project = tomllib.loads(read_file(ROOT, "pyproject.toml").decode())["project"]
    wanted = project["dependencies"] + [each for extra in extras for each in project["optional-dependencies"][extra]]
    return [each.partition(";")[0] if name_of(each) in OPTIONAL else each for each in wanted]


def fetch(python, wanted, pins, for_pip, log, strict=False):
    """Install the wanted packages, in the pinned versions where possible. Returns what `pip` does.

    A pinned version may not be built for a Python that came out later, or for an older computer. Then that pin alone
    is dropped. An optional package is left out if no version of it is built.
    """
    folder = os.path.dirname(log)
    while True:
        write_file(folder, "pins.txt", "\n".join(pins).encode())
        done, output = pip(python, list(for_pip) + ["--constraint", os.path.join(folder, "pins.txt")] + wanted, log)
        if done or strict or any(sign in output for sign in OFFLINE):
            return done, output
        blamed = set(map(name_of, re.findall(BLAMED, output)))
        unpinned = blamed.intersection(map(name_of, pins))
        left_out = blamed.intersection(OPTIONAL, map(name_of, wanted))
        if unpinned:
            pins = [each for each in pins if name_of(each) not in unpinned]
            names = ", ".join(sorted(unpinned))
            say("Ich versuche eine andere Version von {names}.", "Trying another version of {names}.", names=names)
        elif left_out:
            wanted = [each for each in wanted if name_of(each) not in left_out]
            say(
                "Für dieses Python gibt es {names} nicht. Ich mache ohne weiter.",
                "There is no {names} for this Python. Going on without it.",
                names=", ".join(sorted(left_out)),
            )
        else:
            return done, output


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
