export const DIMENSIONS = 384
export const SKETCH_WORDS = DIMENSIONS / 32

export interface Vector {
  readonly values: Int8Array
  readonly norm: number
}

function computeDotProduct(a: Int8Array, b: Int8Array): number {
  let sum = 0
  for (let i = 0; i < DIMENSIONS; i += 4) {
    const first = (a[i] as number) * (b[i] as number) + (a[i + 1] as number) * (b[i + 1] as number)
    const second = (a[i + 2] as number) * (b[i + 2] as number) + (a[i + 3] as number) * (b[i + 3] as number)
    sum = (sum + first + second) | 0
  }
  return sum
}

export const createVector = (values: Int8Array): Vector => ({
  values,
  norm: Math.sqrt(computeDotProduct(values, values)) || 1,
})

export const computeCosine = (a: Vector, b: Vector) => computeDotProduct(a.values, b.values) / (a.norm * b.norm)

/** Quantizes to one byte per dimension, preserving the direction. */
export function quantizeVector(numbers: Float32Array): Int8Array {
  let maxMagnitude = 1e-12
  for (let i = 0; i < DIMENSIONS; i++) maxMagnitude = Math.max(maxMagnitude, Math.abs(numbers[i] as number))
  const values = new Int8Array(DIMENSIONS)
  for (let i = 0; i < DIMENSIONS; i++) values[i] = Math.round(((numbers[i] as number) * 127) / maxMagnitude)
  return values
}

const blendBuffer = new Float32Array(DIMENSIONS)

export function blendVectors(primary: Vector, secondary: Vector, secondaryWeight: number): Vector {
  const scale = (secondaryWeight * primary.norm) / secondary.norm
  for (let i = 0; i < DIMENSIONS; i++)
    blendBuffer[i] = (primary.values[i] as number) + scale * (secondary.values[i] as number)
  return createVector(quantizeVector(blendBuffer))
}

/** One sign bit per dimension, in a row of `SKETCH_WORDS` for each vector. */
export function computeSketches(vectors: readonly (Vector | undefined)[]): Int32Array {
  const sketches = new Int32Array(vectors.length * SKETCH_WORDS)
  for (const [row, vector] of vectors.entries()) {
    for (let word = 0; vector && word < SKETCH_WORDS; word++) {
      let bits = 0
      for (let bit = 0; bit < 32; bit++) bits |= ((vector.values[word * 32 + bit] as number) >>> 31) << bit
      sketches[row * SKETCH_WORDS + word] = bits
    }
  }
  return sketches
}

/** The fraction of sign bits that differ estimates the angle between two vectors, as a fraction of π. */
const COSINE_BY_DIFFERING_BITS = Float32Array.from({ length: DIMENSIONS + 1 }, (_, bits) =>
  Math.cos((Math.PI * bits) / DIMENSIONS),
)
export const ESTIMATE_VARIANCE = Math.PI ** 2 / (4 * DIMENSIONS)

/** Many times faster than `computeCosine`. */
export function estimateCosine(sketches: Int32Array, rowA: number, rowB: number): number {
  let counts = 0
  for (let word = 0; word < SKETCH_WORDS; word++) {
    let bits = (sketches[rowA * SKETCH_WORDS + word] as number) ^ (sketches[rowB * SKETCH_WORDS + word] as number)
    bits = (bits - ((bits >>> 1) & 0x55555555)) | 0
    bits = ((bits & 0x33333333) + ((bits >>> 2) & 0x33333333)) | 0
    counts = (counts + ((bits + (bits >>> 4)) & 0x0f0f0f0f)) | 0
  }
  const halves = (counts & 0x00ff00ff) + ((counts >>> 8) & 0x00ff00ff)
  return COSINE_BY_DIFFERING_BITS[(halves & 0xffff) + (halves >>> 16)] as number
}
