import proto from 'onnx-proto'
import { DIMENSIONS } from '../../shared/matching/vector.ts'
import { quantizeRows, type Tensor } from './safetensors.ts'

const { AttributeProto, ModelProto, TensorProto } = proto.onnx
const { FLOAT, INT8 } = TensorProto.DataType
const RUNTIME_DOMAIN = 'com.microsoft'
const EPSILON_ATTRIBUTE = [{ name: 'epsilon', type: AttributeProto.AttributeType.FLOAT, f: 1e-12 }]
const HEAD_COUNT_ATTRIBUTE = [{ name: 'num_heads', type: AttributeProto.AttributeType.INT, i: 12 }]
const TOKEN_AXIS_ATTRIBUTE = [{ name: 'axes', type: AttributeProto.AttributeType.INTS, ints: [1] }]

function transposeMatrix(bytes: Int8Array, rows: number, columns: number): Int8Array {
  return bytes.map((_, index) => bytes[(index % rows) * columns + Math.floor(index / rows)] as number)
}

const createValueInfo = (name: string, tokenCount: number | string) => {
  const dim = [1, tokenCount, DIMENSIONS].map((size) =>
    typeof size === 'string' ? { dimParam: size } : { dimValue: size },
  )
  return { name, type: { tensorType: { elemType: FLOAT, shape: { dim } } } }
}

/**
 * Builds an ONNX BERT encoder with int8 weights. Its input is the summed embeddings; its output is the mean of the
 * token states.
 */
export function buildEncoderGraph(getTensor: (name: string) => Tensor, layerCount: number): Uint8Array {
  const node: proto.onnx.INodeProto[] = []
  const initializer: proto.onnx.ITensorProto[] = []

  function addConstant(values: Float32Array | Int8Array, dims = [values.length]): string {
    const name = `constant${initializer.length}`
    initializer.push({
      name,
      dims,
      dataType: values instanceof Int8Array ? INT8 : FLOAT,
      rawData: new Uint8Array(values.buffer),
    })
    return name
  }

  function addNode(opType: string, input: string[], overrides: proto.onnx.INodeProto = {}): string {
    const output = `value${node.length}`
    node.push({ opType, input, output: [output], ...overrides })
    return output
  }

  const addStoredTensor = (name: string) => addConstant(getTensor(name).values)
  const addLayerNorm = (input: string, moduleName: string) =>
    addNode(
      'LayerNormalization',
      [input, addStoredTensor(`${moduleName}.LayerNorm.weight`), addStoredTensor(`${moduleName}.LayerNorm.bias`)],
      {
        attribute: EPSILON_ATTRIBUTE,
      },
    )

  function addDenseLayer(input: string, moduleName: string): string {
    const weights = getTensor(`${moduleName}.weight`)
    const [outputs = 0, inputs = 0] = weights.shape
    const { bytes, scales } = quantizeRows(weights)
    const matrix = addConstant(transposeMatrix(bytes, outputs, inputs), [inputs, outputs])
    return addNode(
      'DynamicQuantizeMatMul',
      [input, matrix, addConstant(scales), '', addStoredTensor(`${moduleName}.bias`)],
      {
        domain: RUNTIME_DOMAIN,
      },
    )
  }

  const addResidualLayer = (state: string, input: string, moduleName: string) =>
    addLayerNorm(addNode('Add', [state, addDenseLayer(input, `${moduleName}.dense`)]), moduleName)

  let state = addLayerNorm('embeddings', 'embeddings')
  for (let i = 0; i < layerCount; i++) {
    const layer = `encoder.layer.${i}`
    const projections = ['query', 'key', 'value'].map((moduleName) =>
      addDenseLayer(state, `${layer}.attention.self.${moduleName}`),
    )
    const attentionOutput = addNode('MultiHeadAttention', projections, {
      domain: RUNTIME_DOMAIN,
      attribute: HEAD_COUNT_ATTRIBUTE,
    })
    state = addResidualLayer(state, attentionOutput, `${layer}.attention.output`)
    const intermediateOutput = addNode('Gelu', [addDenseLayer(state, `${layer}.intermediate.dense`)], {
      domain: RUNTIME_DOMAIN,
    })
    state = addResidualLayer(state, intermediateOutput, `${layer}.output`)
  }
  addNode('ReduceMean', [state], { attribute: TOKEN_AXIS_ATTRIBUTE, output: ['mean'] })

  return ModelProto.encode({
    irVersion: 8,
    opsetImport: [{ version: 17 }, { domain: RUNTIME_DOMAIN, version: 1 }],
    graph: {
      name: 'encoder',
      node,
      initializer,
      input: [createValueInfo('embeddings', 'tokens')],
      output: [createValueInfo('mean', 1)],
    },
  }).finish()
}
