// Calls to the server.
import { calm, warn } from "./banner.js";

const token = new URLSearchParams(location.search).get("token") ?? "";
const PATIENCE = 15000;

/** A call that failed. Its status is 0 if no reply came. */
export class Failure extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {string} path
 * @param {Record<string, string>} query
 * @param {RequestInit} init
 */
export async function request(path, query = {}, init = {}) {
  let response;
  try {
    response = await fetch(`/api/${path}?${new URLSearchParams(query)}`, {
      ...init,
      headers: { Authorization: `Bearer ${token}` },
    });
  } catch {
    const message =
      "The workbench does not answer. Run the same command again; this tab keeps the edits that it shows, and will then save them.";
    warn("offline", message);
    throw new Failure(0, message);
  }
  calm("offline");
  if (!response.ok) {
    // Jetty's own refusals are not JSON.
    const { error } = await response.json().catch(() => ({ error: response.statusText }));
    throw new Failure(response.status, error);
  }
  return response;
}

/** @type {(path: string, query?: Record<string, string>) => Promise<any>} */
export const get = async (path, query) => (await request(path, query)).json();

/** @type {(path: string, body?: object, patience?: number) => Promise<any>} */
export async function post(path, body = {}, patience = PATIENCE) {
  const signal = patience < Infinity ? AbortSignal.timeout(patience) : null;
  return (await request(path, {}, { method: "POST", body: JSON.stringify(body), signal })).json();
}

/** @param {unknown} error */
export function report(error) {
  if (error instanceof Failure && error.status === 0) return;
  warn("error", error instanceof Error ? error.message : String(error));
}

/**
 * A listener that shows its failure.
 * @param {() => unknown} action
 */
export const attempt = (action) => async () => {
  calm("error");
  try {
    await action();
  } catch (error) {
    report(error);
  }
};
