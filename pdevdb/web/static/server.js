// Calls to the server. Each run has a new token: the page that is opened with it passes it on to older tabs.

export const identity = document.body.dataset.identity;
export const isAlone = "alone" in document.body.dataset;

const TOKEN_KEY = `${identity}:token`;
let token = location.pathname.split("/")[1];
localStorage.setItem(TOKEN_KEY, token);

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// Return the answer, or throw an error whose message is for the user.
export async function call(name, message = {}) {
  const used = token;
  let response;
  try {
    response = await fetch(`/${used}/${name}${isAlone ? "?alone" : ""}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(message),
    });
    if (response.ok) return await response.json();
  } catch {
    throw new Error("The server does not answer. Run the same pdevdb tag command again, and open its address.");
  }
  if (response.status === 503) throw new Error((await response.json()).error);
  if (response.status !== 403) throw new Error(`The server failed (${response.status}). Its terminal may say why.`);
  token = localStorage.getItem(TOKEN_KEY) ?? used;
  if (token === used) throw new Error("The server was started again. Open the new address that it printed.");
  history.replaceState(null, "", `/${token}/${location.search}`);
  return call(name, message);
}
