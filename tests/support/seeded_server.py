"""The real command line, but every table gets the same secret. So dice and bots do the same in every run."""

from functools import partial

SECRET = "5eed" * 16


def main():
    from wasserspiele import cli
    from wasserspiele.play.services import Sources
    from wasserspiele.server import app

    app.create_app = partial(app.create_app, sources=Sources(new_secret=lambda: SECRET))
    cli.main()


if __name__ == "__main__":
    main()
