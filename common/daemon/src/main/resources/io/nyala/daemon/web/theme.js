// @ts-check
// Runs before the first paint, so that a chosen theme never flashes the other one.
(() => {
  const root = document.documentElement;
  try {
    root.dataset.theme = localStorage.getItem("nyala.theme") ?? "";
  } catch {
    // Storage is switched off, and the system's theme holds.
  }
  document.addEventListener("click", (event) => {
    if (event.target instanceof Element && event.target.closest("#theme")) {
      const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
      root.dataset.theme = isDark ? "light" : "dark";
      localStorage.setItem("nyala.theme", root.dataset.theme);
    }
  });
})();
