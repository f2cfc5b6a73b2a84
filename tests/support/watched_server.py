"""The seeded server, but its pages note each error of their scripts in `sessionStorage.errors`.

WebKit's driver has no way to read the console. So the listeners are added to the first script of every page.
"""

from importlib.resources import files

from starlette.responses import Response

from tests.support import seeded_server

FIRST_SCRIPT = "pages/scripts/old-browser.js"
LISTENERS = """
for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
  addEventListener(kind, (event) => {
    const cause = event.message ?? event.reason ?? event.violatedDirective ?? event.target.outerHTML;
    sessionStorage.errors = `${sessionStorage.errors ?? ""}${kind} in ${event.filename ?? location}: ${cause}\\n`;
  }, true);
}
"""


def with_listeners(app):
    script = LISTENERS + files("wasserspiele").joinpath(FIRST_SCRIPT).read_text(encoding="utf-8")

    async def answer(scope, receive, send):
        is_first = scope.get("path", "").endswith(FIRST_SCRIPT)
        await (Response(script, media_type="text/javascript") if is_first else app)(scope, receive, send)

    return answer


def main():
    from wasserspiele.server import app

    create_app = app.create_app

    def create_watched_app(*args, **options):
        created = create_app(*args, **options)
        created.add_middleware(with_listeners)
        return created

    app.create_app = create_watched_app
    seeded_server.main()


if __name__ == "__main__":
    main()
