// An OpenID provider on loopback. Its one argument is JSON: {port, keys, callbacks, secret}. Any name can sign in.
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";

const { port, keys, callbacks, secret } = JSON.parse(process.argv[2]);
const issuer = `http://127.0.0.1:${port}`;

const provider = new Provider(issuer, {
  jwks: { keys },
  cookies: { keys: [secret] },
  clients: [
    { client_id: "ariel", client_secret: secret, redirect_uris: callbacks },
    { client_id: "public", token_endpoint_auth_method: "none", redirect_uris: callbacks },
    { client_id: "machine", client_secret: "machine", grant_types: ["client_credentials"], response_types: [] },
  ],
  pkce: { required: () => true },
  claims: { email: ["email", "email_verified"] },
  findAccount: (_, sub) => ({
    accountId: sub,
    claims: () => ({ sub, email: `${sub}@example.com`, email_verified: sub !== "unverified" }),
  }),
  features: {
    // Its own sign-in pages load a font from the internet.
    devInteractions: { enabled: false },
    clientCredentials: { enabled: true },
    resourceIndicators: {
      useGrantedResource: () => true,
      getResourceServerInfo: (_, audience) => ({ audience, scope: "ariel calendar", accessTokenFormat: "jwt" }),
    },
  },
  renderError: (context, out) => (context.body = out),
});

async function interact(request, response) {
  if (request.method === "GET") {
    response.setHeader("Content-Type", "text/html");
    return response.end('<form method="post"><label>Name <input name="name"></label><button>Continue</button></form>');
  }
  const accountId = new URLSearchParams(await text(request)).get("name");
  if (!accountId) return provider.interactionFinished(request, response, { error: "access_denied" });
  const { params } = await provider.interactionDetails(request, response);
  const grant = new provider.Grant({ accountId, clientId: params.client_id });
  grant.addOIDCScope(params.scope);
  if (params.resource) grant.addResourceScope(params.resource, params.scope);
  return provider.interactionFinished(request, response, { login: { accountId }, consent: { grantId: await grant.save() } });
}

const serve = provider.callback();
createServer((request, response) => (request.url.startsWith("/interaction/") ? interact : serve)(request, response)).listen(
  port,
  "127.0.0.1",
  () => console.log("listening"),
);
