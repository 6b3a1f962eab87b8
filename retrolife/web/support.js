// In the oldest syntax, so that any browser runs it. Without this class, the page says which browsers will do.
if (window.WebAssembly && "Suspending" in WebAssembly && window.DecompressionStream && window.OffscreenCanvas) {
  document.documentElement.className = "supported";
}
