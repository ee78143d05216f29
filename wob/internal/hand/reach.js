// Finds where the mouse can hit an element, or what keeps it from that.

// Reports whether one node is drawn within another.
function holds(outer, node) {
  while (node && node !== outer) node = node.assignedSlot ?? node.parentNode ?? node.host;
  return !!node;
}

function isHitThrough(e, hit) {
  const root = e.getRootNode();
  // A closed tree does not tell which slot shows a child of its host.
  return holds(e, hit) || hit.closest('label')?.control === e || root.mode === 'closed' && root.host.contains(hit);
}

// A modal dialog puts all else out of reach, though nothing need lie over it.
function modalOver(e) {
  const modal = [...e.ownerDocument.querySelectorAll('dialog:modal')].at(-1);
  return e.closest('[inert]') ?? (modal && !holds(modal, e) && !holds(e, modal) ? modal : null);
}

// Shares of a box's width and height: its middle first, and then ever nearer to its edges.
const SPOTS = [0.5, 0.25, 0.75, 0.1, 0.9].flatMap((x, _, all) => all.map(y => [x, y]))
  .sort((a, b) => Math.hypot(a[0] - 0.5, a[1] - 0.5) - Math.hypot(b[0] - 0.5, b[1] - 0.5));

function* pointsOf(e) {
  for (const part of [e, ...e.labels ?? []]) {
    for (const box of part.getClientRects()) {
      // Of an element that is larger than the window, what shows counts.
      const view = e.ownerDocument.defaultView, left = Math.max(box.left, 0), top = Math.max(box.top, 0);
      const width = Math.min(box.right, view.innerWidth) - left, height = Math.min(box.bottom, view.innerHeight) - top;
      if (width > 0 && height > 0) for (const [x, y] of SPOTS) yield { part, x: left + x * width, y: top + y * height };
    }
  }
}

// Gives the point at which the mouse hits an element, or else the cover that gets the click, or neither if the element is out of view.
function probe(e, hasty) {
  let cover = modalOver(e);
  if (cover) return { cover };
  for (const { part, x, y } of pointsOf(e)) {
    const root = part.getRootNode(), hit = root.elementFromPoint(x, y);
    if (hit && isHitThrough(e, hit)) return { point: { x, y } };
    if (hit && !cover && root.elementsFromPoint(x, y).includes(part)) cover = hit;
    if (hasty && !cover) break;
  }
  return { cover };
}

// Probes an element that lets the mouse through as if it did not, since a person would click there all the same.
// An animation changes the style without a word to the page's observers.
function probeSolid(e, hasty) {
  const solid = getComputedStyle(e).pointerEvents === 'none' ? e.animate({ pointerEvents: ['auto', 'auto'] }, 1000) : null;
  try { return probe(e, hasty); } finally { solid?.cancel(); }
}

// Follows a point out through the frames of its own origin.
function outward(e, { point, cover }) {
  for (let frame = e; point && (frame = frame.ownerDocument.defaultView.frameElement);) ({ point, cover } = throughFrame(frame, point));
  return { point, cover };
}

function throughFrame(frame, inner) {
  const box = frame.getBoundingClientRect(), point = { x: box.left + frame.clientLeft + inner.x, y: box.top + frame.clientTop + inner.y };
  const hit = frame.getRootNode().elementFromPoint(point.x, point.y);
  if (hit === frame) return { point };
  return { cover: modalOver(frame) ?? (frame.getRootNode().elementsFromPoint(point.x, point.y).includes(frame) ? hit : null) };
}

const isCovered = (e, isControl) => !!outward(e, (isControl ? probeSolid : probe)(e, true)).cover;

// Scrolls to an element. If a sticky bar lies over it there, the middle of the window may be free.
function approach(e, mayScroll) {
  const look = () => outward(e, probeSolid(e, false));
  if (!mayScroll) return look();
  e.scrollIntoViewIfNeeded();
  const first = look();
  if (first.point) return first;
  e.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
  return look();
}
