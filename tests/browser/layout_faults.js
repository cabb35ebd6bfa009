// What is wrong with the page's layout, on a screen of this width.
(width) => {
  const LEAST_LETTERS = 3;
  const MOST_COVERED = 0.5;
  const named = (part) =>
    `<${part.localName} class="${part.getAttribute("class") ?? ""}"> ${part.textContent.trim().slice(0, 30)}`;
  const shown = [...document.querySelectorAll("#page *:not(svg *, .sr-only, .sr-only *)")].filter((part) =>
    part.checkVisibility(),
  );
  const faults = [];

  const sticksOut = (part) => {
    const { left, right } = part.getBoundingClientRect();
    return (left < -1 || right > width + 1) && !part.parentElement.closest(".scroll-x, [aria-hidden]");
  };
  const spills = (part) => part.getBoundingClientRect().left + part.scrollWidth > width + 1;
  const wide = document.documentElement.scrollWidth;
  if (wide > width) {
    // A fixed bar only follows the page's width, and a long name is clipped.
    const causes = shown.filter((part) => !part.closest(".actions, bdi"));
    faults.push(`it is ${wide} px wide, by ${named(causes.find(sticksOut) ?? causes.findLast(spills))}`);
  }
  const lost = shown.find(
    (part) => part.matches(".top .scores li, .top :is(a, button), .actions *") && sticksOut(part),
  );
  if (lost) faults.push(`${named(lost)} is off the screen`);

  // A long name may be shortened, but not to a letter or two.
  const short = shown.find((part) => {
    if (part.scrollWidth <= part.clientWidth + 1 || !part.innerText?.trim() || part.closest(".alike")) return false;
    if (getComputedStyle(part).clipPath !== "none") return false; // It is for screen readers alone.
    const { overflowX, fontSize } = getComputedStyle(part);
    return overflowX === "hidden" && part.clientWidth < 0.6 * LEAST_LETTERS * Number.parseFloat(fontSize);
  });
  if (short) faults.push(`${named(short)} is cut short`);

  const bars = shown.filter(
    (part) => part.matches(".top, .actions") && /fixed|sticky/.test(getComputedStyle(part).position),
  );
  const covered = bars.reduce((sum, bar) => sum + bar.offsetHeight, 0);
  if (covered > MOST_COVERED * innerHeight) faults.push(`its bars cover ${covered} px`);
  return faults;
}
