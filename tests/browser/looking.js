// What the tour looks for on a screen. It is evaluated in the page, and gives its checks by name.

(() => {
  const covering = () => [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const named = (element) => [element.localName, ...element.classList].join(".");

  function texts() {
    const walker = document.createTreeWalker(covering(), NodeFilter.SHOW_TEXT);
    const found = [];
    while (walker.nextNode()) found.push(walker.currentNode);
    return found.filter((text) => text.data.trim() && text.parentElement.checkVisibility());
  }

  function isUnseen(element) {
    const { clipPath } = getComputedStyle(element);
    return clipPath === "inset(50%)" || (element.parentElement && isUnseen(element.parentElement));
  }

  /** The box that cuts a text off, or whose border or background it runs out of. */
  function overflowed(text) {
    const range = new Range();
    range.selectNodeContents(text);
    const { left, right, top, bottom } = range.getBoundingClientRect();
    // A line's box is taller than its letters, above all in Japanese and Chinese.
    const slack = 0.4 * parseFloat(getComputedStyle(text.parentElement).fontSize);
    for (let box = text.parentElement; box; box = box.parentElement) {
      const style = getComputedStyle(box);
      if (/auto|scroll/.test(style.overflow) || style.textOverflow === "ellipsis") return null;
      const isDrawn = style.backgroundColor !== "rgba(0, 0, 0, 0)" || box.matches("button");
      if (style.display === "contents" || (!isDrawn && style.overflow === "visible")) continue;
      const edge = box.getBoundingClientRect();
      const sideways = left < edge.left - 1 || right > edge.right + 1;
      const upright = top < edge.top - slack || bottom > edge.bottom + slack;
      return sideways || (upright && box !== document.body) ? box : null;
    }
  }

  function overflows() {
    const wide = [document.documentElement, ...document.querySelectorAll("dialog")]
      .filter((box) => box.scrollWidth > box.clientWidth)
      .map((box) => `${named(box)} scrolls sideways`);
    const spilt = texts()
      .filter(({ parentElement }) => !parentElement.closest("svg") && !isUnseen(parentElement))
      .flatMap((text) => {
        const box = overflowed(text);
        return box ? `"${text.data.slice(0, 40)}" runs out of ${named(box)}` : [];
      });
    return [...new Set([...wide, ...spilt])];
  }

  const isProse = ({ parentElement }) => !parentElement.closest("code, svg, .brand, select");

  /** Runs a check while each phrase is twice as long. */
  function doubled(check) {
    const phrases = texts().filter((text) => isProse(text) && /\p{L}{3}/u.test(text.data));
    const before = phrases.map(({ data }) => data);
    for (const text of phrases) text.data += ` ${text.data}`;
    const found = check();
    phrases.forEach((text, at) => (text.data = before[at]));
    return found;
  }

  /** All that is read or read out, except what is marked as code or as another language. */
  function words() {
    const isOwn = (element) => element.closest("[lang]") === document.documentElement;
    const shown = texts().filter(
      ({ parentElement }) => isOwn(parentElement) && !parentElement.closest("code"),
    );
    const labels = [...covering().querySelectorAll("*")].flatMap((element) =>
      ["aria-label", "aria-valuetext", "title", "placeholder", "alt"].flatMap(
        (name) => element.getAttribute(name) || [],
      ),
    );
    return [...new Set([document.title, ...shown.map(({ data }) => data.trim()), ...labels])];
  }

  return { overflows, doubledOverflows: () => doubled(overflows), words };
})();
