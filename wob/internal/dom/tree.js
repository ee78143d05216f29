// Describes what a page shows as the tree of MiniWoB's page protocol.
class TreeReader {
  #refs = new WeakMap();
  #lastRef = 0;
  #lastLine = 0;
  #seen = new Map();
  clicked = new WeakSet();

  // skip(element) leaves an element out. annotate(element, node, style) adds to its node.
  constructor(skip, annotate, shadowOf = element => element.shadowRoot) {
    Object.assign(this, { skip, annotate, shadowOf });
  }

  // Refs count away from base, and boxes are moved by x and y.
  read(root, { base = 0, x = 0, y = 0 } = {}) {
    this.#seen.clear();
    [this.#lastRef, this.#lastLine] = [this.#lastRef || base, -base];
    const nodes = [];
    if (root) this.#add(nodes, root, x, y, true);
    return nodes[0] ?? null;
  }

  // The element with that ref in the latest read.
  element(ref) { return this.#seen.get(ref); }

  // The ref of an element, or of its nearest ancestor that has one.
  refOf(element) {
    while (element && !this.#refs.has(element)) element = element.parentElement ?? element.getRootNode().host;
    return this.#refs.get(element) ?? 0;
  }

  #add(into, element, dx, dy, isRoot) {
    if (this.skip(element)) return;
    const style = getComputedStyle(element);
    if (style.display === 'none') return;
    const box = element.getBoundingClientRect();
    if (!isRoot && !(box.width && box.height && element.checkVisibility({ visibilityProperty: true }))) {
      // Floats, positioned children and those of display: contents show although their parent has no area.
      if (style.overflow === 'visible') this.#addChildren(into, element, dx, dy, style.display === 'contents' && style.visibility === 'visible');
      return;
    }
    if (!this.#refs.has(element)) this.#refs.set(element, ++this.#lastRef);
    const node = {
      tag: element.tagName, ref: this.#refs.get(element), left: box.left + dx, top: box.top + dy, width: box.width, height: box.height,
      id: element.getAttribute('id') ?? '', classes: element.getAttribute('class') ?? '',
      bgColor: style.backgroundColor, fgColor: style.color, children: [],
    };
    this.#seen.set(node.ref, element);
    into.push(node);
    if (element.getRootNode().activeElement === element && !element.contentDocument && !this.shadowOf(element)?.activeElement) node.focused = true;
    if (this.clicked.has(element)) node.tampered = true;
    if (element.localName === 'input') {
      node.tag += '_' + element.type;
      node.value = /^(checkbox|radio)$/.test(element.type) ? element.checked : element.value;
    } else if (element.localName === 'textarea') {
      node.value = element.value;
    } else if (element.localName === 'select') {
      node.value = [...element.selectedOptions].map(option => option.label).join(', ');
    }
    this.annotate?.(element, node, style);
    if (element.contentDocument?.body) {
      this.#add(node.children, element.contentDocument.body, node.left + element.clientLeft, node.top + element.clientTop, true);
    } else if (element.firstElementChild || this.shadowOf(element) || element.assignedNodes?.().length) {
      this.#addChildren(node.children, element, dx, dy, true);
    } else if (element.localName !== 'textarea') {
      node.text = TreeReader.tidy(element.textContent);
    }
  }

  #addChildren(into, element, dx, dy, withText) {
    const assigned = element.assignedNodes?.();
    for (const child of assigned?.length ? assigned : (this.shadowOf(element) ?? element).childNodes) {
      if (child.nodeType === Node.ELEMENT_NODE) this.#add(into, child, dx, dy, false);
      else if (child.nodeType === Node.TEXT_NODE && withText && child.data.trim()) this.#addLines(into, child, dx, dy);
    }
  }

  #addLines(into, text, dx, dy) {
    const range = text.ownerDocument.createRange();
    const boxesOf = (start, end) => (range.setStart(text, start), range.setEnd(text, end), range.getClientRects());
    for (let start = 0, end; start < text.length; start = end) {
      // The line ends with the longest stretch that is drawn as one box.
      end = text.length;
      if (boxesOf(start, end).length > 1) {
        let tooFar = end;
        for (end = start + 1; end + 1 < tooFar;) {
          const middle = (end + tooFar) >> 1;
          if (boxesOf(start, middle).length > 1) tooFar = middle; else end = middle;
        }
      }
      const box = boxesOf(start, end)[0], words = TreeReader.tidy(text.data.slice(start, end));
      if (box?.width && words) {
        into.push({ tag: 't', ref: --this.#lastLine, left: box.left + dx, top: box.top + dy, width: box.width, height: box.height, text: words, children: [] });
      }
    }
  }

  static tidy(text) { return text.replace(/\s+/g, ' ').trim(); }
}
