export const queries = {
  'queries.noFile': 'There is no file at {{file}}.',
  'queries.unreadable': '{{file}} could not be read ({{detail}}).',
  'queries.tooLarge': '{{file}} is larger than {{limit}} MB. Split it into smaller files.',
  'queries.empty': 'The file holds no requests.',
  'queries.noHeader': 'No column is headed “query”. Add a first row such as: query,should_trigger,skill',
  'queries.badCsv': 'The file is not valid CSV: {{detail}}',
  'queries.notAList': 'The file must hold a list of requests, such as [{"query": "…", "should_trigger": true}].',
  'queries.noQuery': 'Row {{row}} has no request in “query”.',
  'queries.tooLong': 'The request in row {{row}} is longer than {{limit}} characters.',
  'queries.notAName': 'Row {{row}} must give the skill as one name.',
  'queries.extraCells':
    'Row {{row}} has more cells than there are headings. Put quotes around a request that contains the separator.',
  'test.option.skill': 'the skill for rows that name none; without --queries, the skill whose saved tests to run',
  'test.rowsWithoutSkill_one':
    '{{count}} row names no skill, so it only tests whether any skill is picked. Use --skill to name one.',
  'test.rowsWithoutSkill_other':
    '{{count}} rows name no skill, so they only test whether any skill is picked. Use --skill to name one.',
  'tests.tooMany': 'A skill can have at most {{limit, number}} test requests. Nothing was added.',
  'tests.importUnknown': 'Nothing was added: no skill here is named “{{name}}”.',
  'tests.importNoSkill':
    'Nothing was added: the file does not say which skill it is for. Import it on that skill’s Tests tab.',
  'tests.paste': 'Paste a list…',
  'tests.import': 'Import a file…',
  'tests.export.csv': 'Export for a spreadsheet (CSV)…',
  'tests.export.json': 'Export for skill-creator (JSON)…',
  'tests.exported': 'Saved {{fileName}}',
  'tests.pasteHint': 'You can also paste cells from a spreadsheet, with true or false in the second column.',
  'queries.badJson':
    'The file is not valid JSON. Look at line {{line}} for a missing comma, bracket or straight quote.',
  'queries.tooManyRows': 'The file has more than {{limit}} rows. Split it into smaller files.',
  'queries.tooManyValues': 'The file has more than {{limit}} commas and brackets. Split it into smaller files.',
  'queries.longLine': 'Row {{row}} is longer than {{limit}} characters.',
  'queries.notText':
    '{{file}} is not a text file or an .xlsx workbook. In a spreadsheet, remove any password, then use Save As and choose .xlsx or CSV.',
  'queries.notYesOrNo':
    'Row {{row}} has “{{value}}” under “{{column}}”. Write true or false, and put quotes around a request that contains a comma.',
  'queries.notWorkbook': '{{file}} could not be read as an .xlsx workbook. Save it again as .xlsx or CSV.',
  'queries.tooManyCells': '{{file}} has cells too far down or to the right. Copy the requests into a new workbook.',
  'queries.tooManyColumns': 'The file has more than {{limit}} columns. Remove those that are not needed.',
  'queries.inSheet': 'Sheet “{{sheetName}}”: {{cause}}',
  'queries.skippedSheets': 'Sheets with no column headed “Request” were left out: {{names}}.',
  'queries.conflict': 'In row {{row}}, “{{column}}” contradicts another column. Correct one of them.',
  'queries.ambiguousColumn':
    'It is not clear what the column “{{column}}” means. It holds {{values}}. Head it “Should use this skill?” and write Yes or No in every row, or remove it.',
  'queries.ambiguousColumnFlags':
    'It is not clear what the column “{{column}}” means. It holds {{values}}. Give each value with --use-when "{{column}}=VALUE" or --avoid-when "{{column}}=VALUE". If it holds skill names, pass --skill-column "{{column}}". If it is about something else, pass --ignore-column "{{column}}".',
  'queries.ambiguousSheetFlags':
    'The sheet “{{sheetName}}” does not say whether its requests should use the skill. Pass --use-when "sheet={{sheetName}}" or --avoid-when "sheet={{sheetName}}".',
  'queries.badColumnFlag': '{{flag}} takes COLUMN=VALUE, not “{{argument}}”.',
  'queries.question.title': 'What does the column “{{column}}” mean?',
  'queries.question.sheetTitle': 'Should this sheet’s requests use the skill?',
  'queries.question.values': 'It says whether the skill should be used',
  'queries.question.skill': 'It names the skill to use, and an empty cell means none',
  'queries.question.ignore': 'Something else: import the requests without it',
  'queries.question.empty': '(empty)',
  'queries.question.example': 'For example: {{query}}',
  'queries.question.import': 'Import',
  'queries.option.requests': 'a JSON, CSV, .xlsx or text file of requests',
  'test.option.queries':
    'a JSON, CSV, .xlsx or text file of query, should_trigger and skill (default: the tests saved in the app)',
  'test.noSavedCases':
    'None of the skills offered to the model has saved tests. Add some in the app, or give a file with --queries.',
  'test.skillHasNoCases': '“{{name}}” has no saved tests. Add some in the app, or give a file with --queries.',
  'test.excludedCases_one': '{{count}} saved request is left out, because its skill is not offered to the model.',
  'test.excludedCases_other':
    '{{count}} saved requests are left out, because their skills are not offered to the model.',
  'test.columnFlagsNeedQueries':
    '--use-when, --avoid-when, --skill-column and --ignore-column describe a file. Give it with --queries.',
  'test.option.useWhen': 'rows with this value should use the skill (repeatable)',
  'test.option.avoidWhen': 'rows with this value should not use it (repeatable)',
  'test.option.skillColumn': 'a column that names the skill expected; empty means none',
  'test.option.ignoreColumn': 'a column that says nothing about what is expected (repeatable)',
  'tests.added_one': 'Added {{count}} request.',
  'tests.added_other': 'Added {{count}} requests.',
  'tests.addedNone': 'No new request was added.',
  'tests.alreadyThere_one': '{{count}} was already there.',
  'tests.alreadyThere_other': '{{count}} were already there.',
  'tests.expectationChanged_one': '{{count}} existing request now expects a different result.',
  'tests.expectationChanged_other': '{{count}} existing requests now expect a different result.',
  'tests.skippedUnnamed': 'Rows that name no skill were left out.',
  'tests.skippedUnknown': 'Rows for skills that are not here were left out, such as {{names}}.',
  'tests.twoSentences': '{{first}} {{second}}',
  'tests.importConflict':
    'Nothing was added: “{{query}}” is listed both as should use and as should not. Remove one of the two.',
}
