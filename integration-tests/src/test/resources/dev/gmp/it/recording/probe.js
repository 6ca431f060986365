// Uses the report page as a person would, and says what it saw.
function probe() {
  const find = selector => document.querySelector(selector);
  const timeline = find("#timeline");
  const box = timeline.getBoundingClientRect();
  const at = (x, y) => ({ clientX: box.left + x, clientY: box.top + y });

  const pixels = timeline.getContext("2d").getImageData(0, 0, timeline.width, timeline.height).data;
  let hogPixels = 0;
  for (let i = 0; i < pixels.length; i += 4) {
    if (pixels[i] > 200 && pixels[i + 1] < 90 && pixels[i + 2] < 90) hogPixels++;
  }

  const tooltips = new Set();
  for (let y = 0; y < box.height; y += 8) {
    for (let x = 0; x < box.width; x += 40) {
      timeline.dispatchEvent(new PointerEvent("pointermove", at(x, y)));
      tooltips.add(find("#tooltip").textContent);
    }
  }

  const secondsShown = [
    () => {},
    () => find("#zoom-in").click(),
    () => timeline.dispatchEvent(new WheelEvent("wheel", { ...at(box.width / 2, 30), deltaY: -600 })),
    () => find("#zoom-reset").click(),
  ].map(act => {
    act();
    const [from, to] = find("#range").textContent.split(" to ").map(parseFloat);
    return to - from;
  });

  return {
    title: document.title,
    images: document.images.length,
    firstFinding: find("#findings li").textContent,
    histogramRows: find("#histogram").rows.length,
    lanes: timeline.ariaLabel,
    hogPixels,
    tooltips: [...tooltips],
    secondsShown,
  };
}
