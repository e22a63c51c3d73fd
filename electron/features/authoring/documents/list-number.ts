/** Bounds the length of a label, since a document can start a list at any number. */
const MAX_NON_DECIMAL_NUMBER = 999
const ROMAN_DIGITS = [
  ['', 'C', 'CC', 'CCC', 'CD', 'D', 'DC', 'DCC', 'DCCC', 'CM'],
  ['', 'X', 'XX', 'XXX', 'XL', 'L', 'LX', 'LXX', 'LXXX', 'XC'],
  ['', 'I', 'II', 'III', 'IV', 'V', 'VI', 'VII', 'VIII', 'IX'],
]

const listDigits = (value: number) => Array.from(String(value).padStart(3, '0'), Number)
const formatRoman = (value: number) =>
  listDigits(value)
    .map((digit, index) => ROMAN_DIGITS[index]?.[digit])
    .join('')
/** Word continues after Z with AA, BB and so on. */
const formatLetter = (value: number) => String.fromCharCode(65 + ((value - 1) % 26)).repeat(Math.ceil(value / 26))
const formatChinese = (value: number) =>
  listDigits(value)
    .map((digit, index) => '零一二三四五六七八九'.charAt(digit) + (digit > 0 ? '百十'.charAt(index) : ''))
    .join('')
    .replace(/^零+|零+$/g, '')
    .replace(/^一十/, '十')

/** Formats `value` in a `w:numFmt` of Word. Returns undefined if `format` is unsupported or cannot express `value`. */
export function formatListNumber(value: number, format: string): string | undefined {
  if (format === 'none' || format === 'bullet') return ''
  if (format === 'decimal') return String(value)
  if (format === 'decimalZero') return String(value).padStart(2, '0')
  if (!Number.isInteger(value) || value < 1 || value > MAX_NON_DECIMAL_NUMBER) return undefined
  if (format === 'upperLetter') return formatLetter(value)
  if (format === 'lowerLetter') return formatLetter(value).toLowerCase()
  if (format === 'upperRoman') return formatRoman(value)
  if (format === 'lowerRoman') return formatRoman(value).toLowerCase()
  if (/^(?:chinese|japanese|taiwanese)Counting/.test(format)) return formatChinese(value)
  if (format.startsWith('decimalEnclosedCircle') && value <= 20) return String.fromCharCode(0x245f + value)
  return format === 'ideographTraditional' ? '甲乙丙丁戊己庚辛壬癸'[value - 1] : undefined
}
