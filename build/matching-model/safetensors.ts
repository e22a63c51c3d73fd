export interface Tensor {
  readonly shape: readonly number[]
  readonly values: Float32Array
}

interface TensorHeaderEntry {
  readonly dtype: string
  readonly shape: number[]
  readonly data_offsets: [number, number]
}

/** The format is a header length, a JSON header, and the tensors' bytes. */
export function readSafetensors(file: Buffer): (name: string) => Tensor {
  const headerEnd = 8 + Number(file.readBigUInt64LE(0))
  const header = JSON.parse(file.toString('utf8', 8, headerEnd)) as Record<string, TensorHeaderEntry>
  return (name) => {
    const entry = header[name]
    if (entry?.dtype !== 'F32') throw new Error(`The model has no 32-bit tensor named ${name}`)
    const [from, to] = entry.data_offsets
    const start = file.byteOffset + headerEnd
    return { shape: entry.shape, values: new Float32Array(file.buffer.slice(start + from, start + to)) }
  }
}

/** Quantizes a tensor to int8, with one scale per row. */
export function quantizeRows({ shape: [rows = 0, columns = 0], values }: Tensor) {
  const scales = new Float32Array(rows)
  const bytes = new Int8Array(values.length)
  for (let row = 0; row < rows; row++) {
    const rowValues = values.subarray(row * columns, (row + 1) * columns)
    const scale = rowValues.reduce((largest, value) => Math.max(largest, Math.abs(value)), 1e-12) / 127
    scales[row] = scale
    bytes.set(
      rowValues.map((value) => Math.round(value / scale)),
      row * columns,
    )
  }
  return { scales, bytes }
}
