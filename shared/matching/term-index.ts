/**
 * An inverted index from terms to members and term frequencies. An entry is one (term, member) posting. It uses flat
 * typed arrays, because 10,000 skills have half a million entries.
 */
export class TermIndex {
  private readonly termIds = new Map<string, number>()
  /** A term's entries span from its start index to the next term's, sorted by member. */
  private readonly termStarts: Int32Array
  readonly entryMembers: Int32Array
  readonly entryCounts: Int32Array
  readonly entryTermIds: Int32Array
  /** Each member's entries, in order of each term's first occurrence. */
  private readonly rows: Int32Array
  private readonly rowStarts = [0]

  constructor(members: Iterable<readonly string[]>) {
    const terms: number[] = []
    const counts: number[] = []
    const documentFrequencies: number[] = []
    const lastPositions: number[] = []
    for (const memberTerms of members) {
      const rowStart = terms.length
      for (const term of memberTerms) {
        let id = this.termIds.get(term)
        if (id === undefined) this.termIds.set(term, (id = this.termIds.size))
        const lastPosition = lastPositions[id] ?? -1
        if (lastPosition >= rowStart) {
          counts[lastPosition] = (counts[lastPosition] as number) + 1
        } else {
          lastPositions[id] = terms.push(id) - 1
          counts.push(1)
          documentFrequencies[id] = (documentFrequencies[id] ?? 0) + 1
        }
      }
      this.rowStarts.push(terms.length)
    }

    let entryCount = 0
    this.termStarts = Int32Array.from([0, ...documentFrequencies], (count) => (entryCount += count))
    this.entryMembers = new Int32Array(entryCount)
    this.entryCounts = new Int32Array(entryCount)
    this.entryTermIds = new Int32Array(entryCount)
    this.rows = new Int32Array(entryCount)
    const nextEntries = this.termStarts.slice()
    for (let position = 0, member = 0; position < entryCount; position++) {
      while (position === this.rowStarts[member + 1]) member++
      const id = terms[position] as number
      const entry = nextEntries[id] as number
      nextEntries[id] = entry + 1
      this.entryMembers[entry] = member
      this.entryCounts[entry] = counts[position] as number
      this.entryTermIds[entry] = id
      this.rows[position] = entry
    }
  }

  get termCount(): number {
    return this.termIds.size
  }

  getMemberEntries(member: number): Int32Array {
    return this.rows.subarray(this.rowStarts[member], this.rowStarts[member + 1])
  }

  /** Returns the entry range of `term`, which may be empty. */
  getSpanByTerm(term: string): Span {
    const id = this.termIds.get(term)
    return id === undefined ? { from: 0, to: 0 } : this.getSpanByTermId(id)
  }

  /** Returns the entry range of the term that `entry` belongs to. */
  getSpanByEntry(entry: number): Span {
    return this.getSpanByTermId(this.entryTermIds[entry] as number)
  }

  private getSpanByTermId(id: number): Span {
    return { from: this.termStarts[id] as number, to: this.termStarts[id + 1] as number }
  }
}

interface Span {
  readonly from: number
  readonly to: number
}
