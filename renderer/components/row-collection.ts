import type { Collection, Key, Node } from 'react-stately'

/**
 * Builds the flat `Collection` that React Aria's hooks require. React Aria's components would build it by rendering
 * every item, which takes 150 ms for 10,000 items.
 */
export function createRowCollection<Item extends { id: string; name: string }>(
  items: readonly Item[],
): Collection<Node<Item>> {
  const nodes = items.map((value, index): Node<Item> => ({
    type: 'item',
    key: value.id,
    index,
    value,
    textValue: value.name,
    level: 0,
    hasChildNodes: false,
    childNodes: [],
    rendered: null,
  }))
  const nodesByKey = new Map(nodes.map((node) => [node.key, node]))
  const getKeyAtIndex = (index: number) => nodes[index]?.key ?? null
  const getKeyIndex = (key: Key) => nodesByKey.get(key)?.index ?? Number.NaN
  return {
    size: nodes.length,
    [Symbol.iterator]: () => nodes.values(),
    getKeys: () => nodesByKey.keys(),
    getItem: (key) => nodesByKey.get(key) ?? null,
    at: (index) => nodes[index] ?? null,
    getKeyBefore: (key) => getKeyAtIndex(getKeyIndex(key) - 1),
    getKeyAfter: (key) => getKeyAtIndex(getKeyIndex(key) + 1),
    getFirstKey: () => getKeyAtIndex(0),
    getLastKey: () => getKeyAtIndex(nodes.length - 1),
  }
}
