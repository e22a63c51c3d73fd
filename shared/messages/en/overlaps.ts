export const overlaps = {
  'overlaps.others_one': '{{count}} other',
  'overlaps.others_other': '{{count}} others',
  'overlaps.towards.new': 'Would now compete with {{names}}',
  'overlaps.towards.still': 'Competes with {{names}}',
  'overlaps.towards.closer': 'Moving towards {{names}}',
  'overlaps.towards.clear': 'No longer competes with {{names}}',
}
