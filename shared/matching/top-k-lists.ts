/**
 * `listCount` lists that each retain the `size` members with the highest values. On a tie, the member added first wins.
 */
export class TopKLists {
  private readonly size: number
  /** Per list: the value that a member must exceed to be added. */
  readonly thresholds: Float64Array
  private readonly values: Float64Array
  private readonly members: Int32Array

  constructor(listCount: number, size: number) {
    this.size = size
    this.thresholds = new Float64Array(listCount).fill(-Infinity)
    this.values = new Float64Array(listCount * size).fill(-Infinity)
    this.members = new Int32Array(listCount * size).fill(-1)
  }

  /** Precondition: `value` exceeds `thresholds[listIndex]`. */
  add(listIndex: number, member: number, value: number): void {
    const { values, members } = this
    const firstIndex = listIndex * this.size
    const lastIndex = firstIndex + this.size - 1
    let insertIndex = lastIndex
    for (; insertIndex > firstIndex && (values[insertIndex - 1] as number) < value; insertIndex--) {
      values[insertIndex] = values[insertIndex - 1] as number
      members[insertIndex] = members[insertIndex - 1] as number
    }
    values[insertIndex] = value
    members[insertIndex] = member
    this.thresholds[listIndex] = values[lastIndex] as number
  }

  /** Returns the members by descending value. */
  getMembers(listIndex: number): number[] {
    return [...this.members.subarray(listIndex * this.size, (listIndex + 1) * this.size)].filter(
      (member) => member >= 0,
    )
  }
}
