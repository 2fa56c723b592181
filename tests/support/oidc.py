"""npm's oidc-provider on loopback, and ways to get tokens from it."""

import json
import os
import shutil
import subprocess
import time
from base64 import urlsafe_b64encode
from hashlib import sha256
from pathlib import Path

import httpx
import pytest
from joserfc import jwt
from joserfc.jwk import RSAKey

from tests.support.nginx import free_port

FOLDER = Path(__file__).parent / "provider"
AUDIENCE = "https://ariel.example/api"
SECRET = "a secret: with + and % and /"
CALLBACK = "http://127.0.0.1:8000/oidc/callback"


def new_key():
    return RSAKey.generate_key(2048, auto_kid=True)


class Provider:
    def __init__(self, *callbacks):
        missing = pytest.fail if os.environ.get("CI") else pytest.skip
        if not shutil.which("node"):
            missing("Node is not installed, so single sign-on was not tested")
        if not (FOLDER / "node_modules").exists():
            missing("single sign-on was not tested: `make test` installs its provider")
        self.port, self.callbacks = free_port(), [CALLBACK, *callbacks]
        self.url = f"http://127.0.0.1:{self.port}"
        self.settings = {
            "oidc_issuer": self.url,
            "oidc_client_id": "ariel",
            "oidc_client_secret": SECRET,
            "oidc_audience": AUDIENCE,
            "oidc_token_clients": "ariel, public",
        }
        self.start(new_key())

    def start(self, *keys):
        """It signs with the first key."""
        self.key = keys[0]
        private = [key.as_dict(private=True) for key in keys]
        options = {"port": self.port, "keys": private, "callbacks": self.callbacks, "secret": SECRET}
        self.child = subprocess.Popen(["node", FOLDER / "provider.js", json.dumps(options)], stdout=subprocess.PIPE)
        assert b"listening\n" in self.child.stdout

    def stop(self):
        self.child.kill()
        self.child.wait()
        self.child.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def sign_in(self, url, name):
        """Does what a person does at the provider. Returns the address that they are sent back to."""
        with httpx.Client(base_url=self.url, timeout=60) as http:
            form = http.get(url).headers["location"]
            resume = http.post(form, data={"name": name}).headers["location"]
            return http.get(resume).headers["location"]

    def tokens(self, name, audience=AUDIENCE, scope="ariel"):
        """What an application gets by the code flow."""
        verifier, client = "v" * 43, {"client_id": "public", "redirect_uri": CALLBACK}
        challenge = urlsafe_b64encode(sha256(verifier.encode()).digest()).decode().rstrip("=")
        query = {"response_type": "code", "scope": f"openid {scope}", "resource": audience}
        query |= {"code_challenge": challenge, "code_challenge_method": "S256"}
        code = httpx.URL(self.sign_in(httpx.URL(f"{self.url}/auth", params=client | query), name)).params["code"]
        return self._redeem(**client, grant_type="authorization_code", code=code, code_verifier=verifier)

    def token(self, name, **options):
        return self.tokens(name, **options)["access_token"]

    def machine_token(self):
        form = {"grant_type": "client_credentials", "resource": AUDIENCE, "scope": "ariel"}
        return self._redeem(("machine", "machine"), **form)["access_token"]

    def signed(self, key=None, algorithm="RS256", header=None, **claims):
        """A token for u1 that the provider would not issue. A claim that is None is left out."""
        usual = {
            "iss": self.url,
            "aud": AUDIENCE,
            "sub": "u1",
            "azp": "ariel",
            "scope": "ariel",
            "exp": int(time.time()) + 3600,
        }
        claims = {name: value for name, value in (usual | claims).items() if value is not None}
        return jwt.encode(
            {"alg": algorithm, "kid": self.key.kid, **(header or {})}, claims, key or self.key, [algorithm]
        )

    def _redeem(self, auth=None, **form):
        return httpx.post(f"{self.url}/token", data=form, auth=auth, timeout=60).raise_for_status().json()
