// The little of htmx that the scripts use, for the type checker. The library itself is in vendor/.

declare const htmx: {
  swap(
    target: string | Element,
    html: string,
    how: { swapStyle: string; swapDelay: number; settleDelay: number },
  ): void;
  trigger(element: Element, event: string): void;
};

type HtmxSwapEvent = CustomEvent<{ xhr: XMLHttpRequest; shouldSwap: boolean }>;

interface DocumentEventMap {
  "htmx:afterSettle": CustomEvent;
  "htmx:beforeSwap": HtmxSwapEvent;
  "htmx:sendError": CustomEvent;
  "htmx:timeout": CustomEvent;
}
