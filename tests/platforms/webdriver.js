// Starts WebKitGTK's browser and drives it by the WebDriver protocol, which is JSON over HTTP.
// Playwright drives only its own build of WebKit, and Puppeteer none.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 60_000;
/** The protocol's name for the field that identifies an element. */
const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

/** The protocol's characters for keys. */
export const KEYS = { enter: "\uE007", right: "\uE014" };

/** Calls `attempt` until it no longer throws. If time runs out, it throws the last error. */
export async function eventually(attempt) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(50);
    }
  }
}

/** The driver cannot pick a port itself. */
async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function send(method, address, body) {
  const response = await fetch(address, { method, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message} ${JSON.stringify(body)}`);
  return value;
}

/** Opens a browser, which closes when the test ends. It needs a display, such as xvfb-run's. */
export async function openWebKit(test) {
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  await once(driver, "spawn");
  try {
    await eventually(() => send("GET", `${origin}/status`));
    const { sessionId, capabilities } = await send("POST", `${origin}/session`, {
      capabilities: {},
    });
    const session = `${origin}/session/${sessionId}`;
    test.after(() => send("DELETE", session).finally(() => driver.kill()));
    test.diagnostic(`WebKit ${capabilities.browserVersion}`);
    return new Browser(session);
  } catch (error) {
    driver.kill();
    throw error;
  }
}

class Browser {
  #session;

  constructor(session) {
    this.#session = session;
  }

  #get = (path) => send("GET", `${this.#session}/${path}`);
  #post = (path, body = {}) => send("POST", `${this.#session}/${path}`, body);

  #find = (selector) => this.#post("element", { using: "css selector", value: selector });
  #act = (type, actions) => this.#post("actions", { actions: [{ type, id: type, actions }] });

  visit = (url) => this.#post("url", { url });
  reload = () => this.#post("refresh");
  address = () => this.#get("url");
  waitFor = (selector) => eventually(() => this.#find(selector));

  /** The text of the element that a reader can see. */
  async text(selector) {
    const element = await this.#find(selector);
    return this.#get(`element/${element[ELEMENT]}/text`);
  }

  /** Presses the mouse button on one element and releases it on another. */
  async drag(from, to) {
    const moveTo = async (selector) => {
      return { type: "pointerMove", origin: await this.waitFor(selector), x: 0, y: 0 };
    };
    await this.#act("pointer", [
      await moveTo(from),
      { type: "pointerDown", button: 0 },
      await moveTo(to),
      { type: "pointerUp", button: 0 },
    ]);
  }

  /** The protocol's own click would not move the mouse there first, as a person does. */
  click = (selector) => this.drag(selector, selector);

  async press(key) {
    await this.#act("key", [
      { type: "keyDown", value: key },
      { type: "keyUp", value: key },
    ]);
  }
}
