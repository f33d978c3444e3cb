// A test aims at each control far faster than a person can, which the page would take for double
// taps. So on the page's clock a press comes `pressGapMs` after the one before, whatever the load.
window.pressGapMs = 1000;
{
  let time = 0;
  addEventListener(
    "pointerdown",
    (press) => Object.defineProperty(press, "timeStamp", { value: (time += window.pressGapMs) }),
    { capture: true },
  );
}
