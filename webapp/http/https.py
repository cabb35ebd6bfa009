"""The way from plain HTTP to this server's own HTTPS, which a phone's camera needs."""

import hashlib
from urllib.parse import urlsplit

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from threesomes.webapp.http.navigation import local_url, this_page
from threesomes.webapp.http.network import origin, own_https

blueprint = Blueprint("https", __name__, url_prefix="/https")


@blueprint.app_template_global()
def https_link(path: str) -> str | None:
    """The page that leads on to `path` over HTTPS. None if this is HTTPS already, or there is none to lead to."""
    return None if request.is_secure or own_https() is None else url_for("https.explain", next=path)


@blueprint.before_app_request
def _send_on_to_https() -> ResponseReturnValue | None:
    """Somebody has typed the HTTPS port's address without the "https://"."""
    if (https := own_https()) and not request.is_secure and request.environ["SERVER_PORT"] == str(https.port):
        return redirect(f"https://{request.host}{this_page()}", 307)
    return None


@blueprint.get("")
def explain() -> ResponseReturnValue:
    path = local_url(request.args.get("next")) or f"{request.script_root}/"
    if request.is_secure:
        return redirect(path)
    if (https := own_https()) is None:
        return render_template("https/off.html", path=path)
    host = urlsplit(request.host_url).hostname or "localhost"
    return render_template(
        "https/explain.html",
        path=path,
        host=host,
        onward=origin("https", host, https.port) + path,
        fingerprint=hashlib.sha256(https.root_certificate()).digest().hex(" ").upper(),
    )


@blueprint.get("/threesomes.crt")
def certificate() -> Response:
    if (https := own_https()) is None:
        abort(404, "This server has no certificate of its own.")
    # An iPhone offers to install it only under this type, and only if it is not sent as an attachment.
    return Response(https.root_certificate(), mimetype="application/x-x509-ca-cert")
