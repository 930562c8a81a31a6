// Adds the two headers that shared memory needs, for a static host that cannot.

const scope = self as unknown as ServiceWorkerGlobalScope;

async function isolated(request: Request): Promise<Response> {
  const response = await fetch(request);
  if (response.type === "opaqueredirect") return response;
  const headers = new Headers(response.headers);
  headers.set("Cross-Origin-Opener-Policy", "same-origin");
  headers.set("Cross-Origin-Embedder-Policy", "require-corp");
  return new Response(response.body, { status: response.status, headers });
}

scope.addEventListener("install", () => scope.skipWaiting());
scope.addEventListener("fetch", (event) => {
  // The WebAssembly needs no header, and is compiled sooner when it comes straight from the cache.
  if (!event.request.url.endsWith(".wasm")) event.respondWith(isolated(event.request));
});
