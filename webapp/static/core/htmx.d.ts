// The little of htmx that the scripts use, for the type checker. The library itself is in vendor/.

declare const htmx: {
  ajax(verb: string, path: string, context?: object): Promise<void>;
  on(name: string, listener: (event: CustomEvent<HtmxDetail>) => unknown): void;
  process(element: Element): void;
  swap(target: string | Element, html: string, how: { swapStyle: string; [option: string]: unknown }): void;
  trigger(element: Element, event: string): void;
};

/** Each event has some of these. */
interface HtmxDetail {
  elt: Element;
  target: Element;
  verb: string;
  path: string;
  headers: Record<string, string>;
  parameters: FormData;
  errors: unknown[];
  timeout: number;
  triggeringEvent?: SubmitEvent;
  issueRequest: () => void;
  xhr: XMLHttpRequest;
  shouldSwap: boolean;
}

type HtmxSwapEvent = CustomEvent<HtmxDetail>;

interface DocumentEventMap {
  "htmx:afterSettle": CustomEvent;
  "htmx:beforeSwap": HtmxSwapEvent;
  "htmx:sendError": CustomEvent;
  "htmx:timeout": CustomEvent;
}
