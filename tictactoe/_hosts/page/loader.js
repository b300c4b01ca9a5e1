// Written into each of the site's pages. Those never change, so it does not matter how long a
// browser keeps them: course.json, which it always asks for afresh, names everything else.

const {
  root: relative,
  start,
  style,
} = /** @type {HTMLElement} */ (document.querySelector("[data-start]")).dataset;
const root = new URL(String(relative), location.href).href;
try {
  const course = await (await fetch(`${root}course.json`, { cache: "no-cache" })).json();
  const add = (/** @type {string} */ rel, /** @type {string} */ file) =>
    document.head.append(
      Object.assign(document.createElement("link"), {
        rel,
        href: `${root}${course.scripts}/${file}`,
      }),
    );
  add("stylesheet", `${style}.css`);
  for (const file of start?.startsWith("site/") ? course.preload : []) add("modulepreload", file);
  await (await import(`${root}${course.scripts}/${start}.js`)).start({ ...course, root });
} catch (error) {
  const words = Object.assign(document.createElement("p"), { role: "alert" });
  words.style.cssText =
    "font: 18px system-ui; margin: 2em; padding: 1em; border: 2px solid #d55e00";
  words.textContent = `The course could not start. Check your connection, and reload this page. The browser said: ${error}`;
  document.body.prepend(words);
}

export {};
