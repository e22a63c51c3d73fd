import type { overlaps as english } from '../en/overlaps.ts'
import type { Translation } from '../message.ts'

export const overlaps: Translation<typeof english> = {
  'overlaps.others_other': '另外 {{count}} 个',
  'overlaps.towards.new': '这样写会与 {{names}} 争抢请求',
  'overlaps.towards.still': '与 {{names}} 争抢请求',
  'overlaps.towards.closer': '正在接近 {{names}}',
  'overlaps.towards.clear': '不再与 {{names}} 争抢请求',
}
