export interface TrainingRow {
  /** The first input is the constant 1, for the intercept. */
  readonly inputs: Float64Array
  readonly isPositive: boolean
  readonly sampleWeight: number
}

const MAX_ITERATIONS = 30
const CONVERGENCE_TOLERANCE = 1e-3

export function computeLogit(weights: Float64Array, inputs: Float64Array): number {
  let sum = 0
  for (let i = 0; i < inputs.length; i++) sum += (weights[i] as number) * (inputs[i] as number)
  return sum
}

/** Gauss-Jordan elimination of an augmented matrix, in place. It is positive definite, so it needs no pivoting. */
function solveLinearSystem(matrix: Float64Array[]): number[] {
  for (const [pivot, pivotRow] of matrix.entries()) {
    for (const row of matrix.filter((candidate) => candidate !== pivotRow)) {
      const factor = (row[pivot] as number) / (pivotRow[pivot] as number)
      row.set(row.map((value, column) => value - factor * (pivotRow[column] as number)))
    }
  }
  return matrix.map((row, i) => (row.at(-1) as number) / (row[i] as number))
}

/** Newton's method with an L2 `penalty` on every weight except the intercept. */
export function fitLogisticRegression(rows: readonly TrainingRow[], penalty: number): Float64Array {
  const size = rows[0]?.inputs.length ?? 0
  let weights = new Float64Array(size)
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    // The Hessian, with the gradient as its last column.
    const matrix = Array.from(weights, (weight, i) => {
      const row = new Float64Array(size + 1)
      row[i] = i === 0 ? 0 : penalty
      row[size] = i === 0 ? 0 : -penalty * weight
      return row
    })
    for (const { inputs, isPositive, sampleWeight } of rows) {
      const probability = 1 / (1 + Math.exp(-computeLogit(weights, inputs)))
      for (let i = 0; i < size; i++) {
        if (inputs[i] === 0) continue
        const row = matrix[i] as Float64Array
        const curvature = sampleWeight * probability * (1 - probability) * (inputs[i] as number)
        for (let j = 0; j < size; j++) row[j] = (row[j] as number) + curvature * (inputs[j] as number)
        row[size] = (row[size] as number) + sampleWeight * (Number(isPositive) - probability) * (inputs[i] as number)
      }
    }
    const steps = solveLinearSystem(matrix)
    weights = weights.map((weight, i) => weight + (steps[i] as number))
    if (Math.hypot(...steps) < CONVERGENCE_TOLERANCE) return weights
  }
  throw new Error(`The regression did not converge in ${MAX_ITERATIONS} iterations with penalty ${penalty}.`)
}

/** Returns the logit threshold that maximizes F1 on `rows`. */
export function findBestThreshold(rows: readonly TrainingRow[], weights: Float64Array): number {
  const positiveCount = rows.filter(({ isPositive }) => isPositive).length
  const sortedRows = rows
    .map(({ inputs, isPositive }) => ({ logit: computeLogit(weights, inputs), isPositive }))
    .sort((a, b) => b.logit - a.logit)
  let truePositiveCount = 0
  let best = { f1: 0, logit: 0 }
  for (const [i, { logit, isPositive }] of sortedRows.entries()) {
    truePositiveCount += Number(isPositive)
    const f1 = (2 * truePositiveCount) / (i + 1 + positiveCount)
    if (f1 > best.f1) best = { f1, logit }
  }
  return best.logit
}
