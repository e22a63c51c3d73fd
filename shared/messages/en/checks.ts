export const checks = {
  'check.fixAll': 'Fix problems that need no choice',
  'check.effect.refused': '{{agents}} won’t load this skill.',
  'check.effect.shown': 'In {{agents}}, the model sees “{{shown}}” as the description.',
  'check.effect.misread': 'In {{agents}}, the model doesn’t get the description you meant.',
  'check.effect.others': 'The agents that read this folder cope with it, but {{agents}} would not.',
  'check.effect.none': 'The tested agents cope with it, but others may not.',
  'check.encoding.utf16': 'Unicode (UTF-16)',
  'check.encoding.western': 'Western European',
  'check.encoding.central': 'Central European',
  'check.encoding.mac': 'Old Mac',
  'check.encoding.simplified': 'Simplified Chinese',
  'check.encoding.traditional': 'Traditional Chinese',
  'check.encoding.japanese': 'Japanese',
  'check.encoding.korean': 'Korean',
  'check.encoding.greek': 'Greek',
  'check.encoding.turkish': 'Turkish',
  'check.encoding.hebrew': 'Hebrew',
  'check.encoding.arabic': 'Arabic',
  'check.encoding.baltic': 'Baltic',
  'check.encoding.vietnamese': 'Vietnamese',
  'check.encoding.thai': 'Thai',
  'check.encoding.cyrillic': 'Cyrillic',
  'check.fix.trash': 'Move {{path}} to the trash',
  'check.fix.renameFile': 'Rename {{file}} to SKILL.md',
  'check.fix.removeLink': 'Remove the link',
  'check.fix.copyLinked': 'Replace the link with a copy',
  'check.fix.saveAsUtf8': 'Save in the standard text format',
  'check.fix.readAs': '{{encoding}}: “{{sample}}”',
  'check.fix.removeMark': 'Remove the invisible mark',
  'check.fix.lineEnds': 'Use standard line ends',
  'check.fix.describeFromBody': 'Start a description from the skill’s own words',
  'check.fix.moveBelow': 'Move the header to the top',
  'check.fix.removeFence': 'Remove the ``` lines',
  'check.fix.dashes': 'Correct the dashes',
  'check.fix.closeHeader': 'Add the closing dashes',
  'check.fix.label': 'Correct the label',
  'check.fix.indent': 'Correct the indent',
  'check.fix.quote': 'Put the text in quotes',
  'check.fix.removeRepeat': 'Remove the repeat',
  'check.fix.keepValue': 'Keep “{{value}}”',
  'check.fix.joinList': 'Join the list into one text',
  'check.fix.addName': 'Name it after its folder',
  'check.fix.adopt': 'Give it a folder of its own',
  'check.fix.move': 'Move it to {{path}}',
  'check.fix.unnest': 'Remove the extra folder level',
  'check.folder-empty.title': 'The folder is empty',
  'check.folder-empty.message':
    'There is nothing in this folder for {{agents}} to load. A failed install often leaves one behind.',
  'check.folder-empty.advice': 'Install the skill again, or remove the folder.',
  'check.file-missing.title': 'There is no SKILL.md',
  'check.file-missing.message': 'This folder has files but no SKILL.md, so {{agents}} won’t see a skill in it.',
  'check.file-missing.advice': 'Name the file with the instructions SKILL.md, or install the skill again.',
  'check.file-missing.unpack': 'Unpack {{file}} into this folder.',
  'check.link-broken.title': 'The link leads nowhere',
  'check.link-broken.message': 'This is a link to something that was moved or deleted, so {{agents}} won’t load it.',
  'check.link-broken.loop': 'This link leads round in a circle and never reaches a skill, so {{agents}} won’t load it.',
  'check.link-broken.advice': 'Put the original back, or remove the link.',
  'check.file-unreadable.title': 'It can’t be opened',
  'check.file-unreadable.message':
    'The system won’t let this skill be read ({{detail}}), so {{agents}} can’t load it either.',
  'check.file-unreadable.advice':
    'Give your account permission to read the folder and its SKILL.md, or install the skill again.',
  'check.file-too-large.title': 'SKILL.md is far too large',
  'check.file-too-large.message':
    'SKILL.md is {{megabytes}} MB. Claude Code skips a file over 1 MB, and in any other agent it would fill the whole conversation. It was not checked further.',
  'check.file-too-large.advice': 'Move data and long references into separate files, and mention them in SKILL.md.',
  'check.folder-too-large.title': 'Too many folders to search',
  'check.folder-too-large.message':
    'This leads to more than {{detail}} folders. Agents that search inside it start slowly, or give up before they find your skills.',
  'check.folder-too-large.advice': 'Move it out of the skills folder, and keep only the skills themselves there.',
  'check.file-not-text.title': 'SKILL.md is not plain text',
  'check.file-not-text.message':
    'This file is a Word document, rich text, an archive or other data under the name SKILL.md. {{effect}}',
  'check.file-not-text.advice':
    'Open it in the program that made it and save it as plain text, or download the skill again.',
  'check.file-empty.title': 'SKILL.md is empty',
  'check.file-empty.message': 'The file has no text in it. {{effect}}',
  'check.file-empty.advice': 'Restore an earlier version, install the skill again, or write it in the editor.',
  'check.file-name.title': 'The file has the wrong name',
  'check.file-name.message':
    'The file is called {{file}}. It must be exactly SKILL.md, or {{agents}} won’t find the skill.',
  'check.file-name.advice': 'Rename it to SKILL.md.',
  'check.file-is-link.title': 'SKILL.md is only a link',
  'check.file-is-link.message': 'SKILL.md is a link to a file elsewhere. {{effect}}',
  'check.file-is-link.advice':
    'Put a real copy here, or make the whole folder the link. A copy no longer follows changes to the original.',
  'check.encoding-utf16.title': 'Saved in the wrong text format',
  'check.encoding-utf16.message':
    'The file was saved in the “Unicode” format, as Notepad and PowerShell can do. {{effect}}',
  'check.encoding-utf16.advice': 'Save it in the standard text format (UTF-8). The text stays the same.',
  'check.encoding-unknown.title': 'Some letters come out garbled',
  'check.encoding-unknown.message': 'The file was saved in an old regional text format. {{effect}}',
  'check.encoding-unknown.body':
    'The file was saved in an old regional text format, so {{agents}} will refuse it or garble some of its letters.',
  'check.encoding-unknown.advice':
    'Pick the preview that reads correctly, or save the file as UTF-8 in the program that made it.',
  'check.byte-order-mark.title': 'An invisible mark starts the file',
  'check.byte-order-mark.message': 'The file starts with an invisible mark, which some Windows editors add. {{effect}}',
  'check.byte-order-mark.advice': 'Remove the mark. Nothing you can see will change.',
  'check.old-line-ends.title': 'The lines run together',
  'check.old-line-ends.message': 'The file uses old Mac line ends, so it reads as one long line. {{effect}}',
  'check.old-line-ends.advice': 'Save it with standard line ends.',
  'check.header-missing.title': 'No name or description',
  'check.header-missing.message': 'The file lacks the header that gives a skill its name and description. {{effect}}',
  'check.header-missing.advice': 'Add a name, and a description that says what the skill does and when to use it.',
  'check.text-above-header.title': 'Something stands above the header',
  'check.text-above-header.message':
    'The header with the name and description must come first, but there is text or an empty line above it. {{effect}}',
  'check.text-above-header.advice': 'Move the header to the very top. The text above it is kept, just below.',
  'check.pasted-code-fence.title': 'Pasted with extra ``` lines',
  'check.pasted-code-fence.message': 'The text still has the ``` lines that surrounded it in a chat. {{effect}}',
  'check.pasted-code-fence.advice': 'Remove those lines.',
  'check.header-dashes.title': 'The header’s dashes are wrong',
  'check.header-dashes.message':
    'The header must stand between two lines of exactly three plain dashes (---). Autocorrect often changes them. {{effect}}',
  'check.header-dashes.advice': 'Put --- on a line of its own above and below the header.',
  'check.header-unclosed.title': 'The header never ends',
  'check.header-unclosed.message':
    'The closing line of three dashes is missing after the name and description. {{effect}}',
  'check.header-unclosed.advice': 'Add --- on a line of its own before the instructions.',
  'check.header-too-complex.title': 'The header could freeze an agent',
  'check.header-too-complex.message':
    'The header refers to itself again and again, or is nested absurdly deep. An agent that unfolds it may hang or run out of memory.',
  'check.header-too-complex.advice':
    'No ordinary skill needs this. Remove the skill, or cut its header down to a name and a description.',
  'check.header-unreadable.title': 'The header can’t be read',
  'check.header-unreadable.message': 'A line of the header is not in a form that agents can read. {{effect}}',
  'check.header-unreadable.advice':
    'Write each line as “label: text”, line up indented lines, and close every bracket and quote.',
  'check.field-label.title': 'A label is mistyped',
  'check.field-label.message':
    'The label must be written exactly as “{{field}}:”, in lower case, with a plain colon and then a space. {{effect}}',
  'check.field-label.advice': 'Correct the label. The text after it stays the same.',
  'check.field-indent.title': 'A line is indented wrongly',
  'check.field-indent.message':
    'A line of “{{field}}” is indented with tabs, or doesn’t start where it should. {{effect}}',
  'check.field-indent.advice': 'Start labels at the margin, and indent the lines that continue them with spaces.',
  'check.field-needs-quotes.title': 'Some text needs quotes',
  'check.field-needs-quotes.message':
    'The text of “{{field}}” has a colon, bracket or quote mark that means something else unless the whole text is quoted. {{effect}}',
  'check.field-needs-quotes.advice': 'Put the text in quotes. The wording stays the same.',
  'check.field-given-twice.title': 'A field is given twice',
  'check.field-given-twice.message': 'The header gives “{{field}}” twice. {{effect}}',
  'check.field-given-twice.advice': 'Keep one of them.',
  'check.description-cut-at-hash.title': 'The description is cut off at #',
  'check.description-cut-at-hash.message':
    'Everything in the description from the # on is silently dropped. {{effect}}',
  'check.description-cut-at-hash.advice': 'Put the description in quotes, so that all of it is read.',
  'check.description-comment.title': 'Part of the description is hidden',
  'check.description-comment.message': '“{{lost}}” counts as a private note, so the model never sees it in {{agents}}.',
  'check.description-comment.advice': 'If it belongs to the description, put the description in quotes.',
  'check.description-is-list.title': 'The description is a list',
  'check.description-is-list.message':
    'The description is a bulleted list, where agents expect one piece of text. {{effect}}',
  'check.description-is-list.advice': 'Join the points into one text.',
  'check.description-missing.title': 'There is no description',
  'check.description-missing.message':
    'The description is missing or empty, and it is how an agent decides to use a skill. {{effect}}',
  'check.description-missing.advice': 'Write a description that says what the skill does and when to use it.',
  'check.name-missing.title': 'There is no name',
  'check.name-missing.message': 'The header gives no name. {{effect}}',
  'check.name-missing.advice': 'Give the skill the name of its folder.',
  'check.field-wrong-type.title': 'A field has the wrong form',
  'check.header-misread.title': 'An agent misreads the header',
  'check.header-misread.message': 'The header is written in a form that not every agent understands. {{effect}}',
  'check.header-misread.dashes': 'Three dashes in the middle of the header are taken for its end. {{effect}}',
  'check.header-misread.advice': 'Write the text on one line, in quotes, without three dashes in a row.',
  'check.file-without-folder.title': 'The file has no folder of its own',
  'check.file-without-folder.message':
    '{{file}} lies loose in the skills folder, so {{agents}} won’t find it. A skill is a folder with a SKILL.md inside.',
  'check.file-without-folder.advice': 'Move it into a folder named after the skill, as SKILL.md.',
  'check.folder-nested-twice.title': 'One folder too deep',
  'check.folder-nested-twice.message':
    'The skill is in {{path}}, a folder inside a folder of the same name, so {{agents}} won’t find it. Unzipping often does this.',
  'check.folder-nested-twice.advice': 'Move the contents of the inner folder up one level.',
  'check.folder-too-deep.title': 'Too far down to be found',
  'check.folder-too-deep.message': 'The skill is in {{path}}, and {{agents}} won’t look that far down.',
  'check.folder-too-deep.advice': 'Move the skill’s folder directly into the skills folder.',
  'check.link-refused.title': '{{agents}} refuses the link to this skill',
  'check.link-refused.message': '{{path}} is a link that leads out of its folder, so {{agents}} never loads the skill.',
  'check.link-refused.advice':
    'Link the skill from .openclaw/skills in your home folder, where links work, or replace the link with a copy.',
  'check.fix.relink': 'Move the link to {{path}}',
  'check.folder-hidden.title': 'The folder is hidden',
  'check.folder-hidden.message': 'The folder’s name starts with a dot, so {{agents}} won’t look in it.',
  'check.folder-hidden.advice': 'If you want to use this skill, remove the dot from the folder’s name.',
  'check.folder-name-reserved.title': 'The folder’s name is reserved',
  'check.folder-name-reserved.message':
    '{{agents}} keeps the name “{{name}}” for its own use, and won’t load a skill from this folder.',
  'check.folder-name-reserved.advice': 'Rename the skill.',
  'check.skill-inside-skill.title': 'A skill inside another skill',
  'check.skill-inside-skill.message':
    'This skill lies inside “{{outer}}”, so {{agents}} won’t list it as a skill of its own.',
  'check.skill-inside-skill.advice': 'To use it by itself, move its folder directly into the skills folder.',
  'check.header-is-code.title': 'The header is a program',
  'check.header-is-code.message':
    'The header is marked as program code. OpenCode runs it on your computer as soon as it starts, without asking. Other agents can’t read it.',
  'check.header-is-code.advice':
    'Remove this skill unless you trust its author. Otherwise rewrite the header as a plain name and description.',
  'check.cli.about': 'Find what keeps skills from loading or being used, and fix it',
  'check.cli.option.fix': 'apply the fixes that need no choice; each can be undone from the history',
  'check.cli.option.tips': 'also show tips',
  'check.cli.error': 'error',
  'check.cli.warning': 'warning',
  'check.cli.tip': 'tip',
  'check.cli.library': 'Across your skills',
  'check.cli.fixed': 'Fixed {{name}}: {{title}}',
  'check.cli.notFixed': 'Could not fix {{path}}. {{reason}}',
  'check.cli.summary': 'Checked {{skills}}: {{errors}}, {{warnings}}, {{tips}}.',
  'check.cli.errors_one': '{{count}} error',
  'check.cli.errors_other': '{{count}} errors',
  'check.cli.warnings_one': '{{count}} warning',
  'check.cli.warnings_other': '{{count}} warnings',
  'check.cli.tips_one': '{{count}} tip',
  'check.cli.tips_other': '{{count}} tips',
  'check.cli.fixHint_one': 'Add --fix to mend the one that needs no choice.',
  'check.cli.fixHint_other': 'Add --fix to mend the {{count}} that need no choice.',
  'check.cli.tipsHint': 'Add --tips to see the tips.',
  'check.fix.retype': 'Correct the form of “{{field}}”',
  'check.fix.setName': 'Change the name to “{{name}}”',
  'check.fix.renameFolder': 'Rename the folder to “{{name}}”',
  'check.fix.renameBoth': 'Rename the skill and its folder to “{{name}}”',
  'check.fix.copyToDescription': 'Copy it into the description',
  'check.field-wrong-type.message':
    '“{{field}}” holds the wrong kind of value, such as a list in [brackets] where text belongs. {{effect}}',
  'check.field-wrong-type.advice':
    'Put text in quotes, write a switch as true or false, and give “metadata” indented “label: text” lines.',
  'check.name-refused.title': 'The name is not accepted',
  'check.name-refused.message':
    '{{agents}} won’t load this skill, because “{{name}}” has characters other than Latin letters, digits and hyphens.',
  'check.name-refused.long': '{{agents}} won’t load this skill, because its name is longer than 64 characters.',
  'check.name-refused.folder':
    '{{agents}} won’t load this skill, because it is called “{{name}}” and its folder “{{folder}}”.',
  'check.name-refused.advice':
    'Give the skill and its folder one short name like meeting-notes. The description can be in any language.',
  'check.name-format.title': 'The name is not in the standard form',
  'check.name-format.message':
    '“{{name}}” loads here, but uploading to Claude and stricter agents need up to 64 lower-case letters, digits and single hyphens.',
  'check.name-format.advice': 'Before you share it, give it a name like meeting-notes.',
  'check.name-differs-from-folder.title': 'The name and the folder differ',
  'check.name-differs-from-folder.message':
    'The skill is called “{{name}}” and its folder “{{folder}}”. Claude Code goes by the folder, most agents by the name, and strict ones skip it.',
  'check.name-differs-from-folder.advice': 'Make the two the same.',
  'check.description-too-long.title': 'The description is too long',
  'check.description-too-long.message':
    'The description has {{length}} characters, and the limit is {{limit}}. {{effect}}',
  'check.description-too-long.advice':
    'Keep what the skill does and when to use it, and move the details into the instructions.',
  'check.compatibility-too-long.title': 'The compatibility note is too long',
  'check.compatibility-too-long.message':
    '“compatibility” is over {{limit}} characters. Agents load it, but an upload to Claude is refused.',
  'check.compatibility-too-long.advice': 'Move the details into the instructions.',
  'check.upload-reserved-word.title': 'This name can’t be uploaded to Claude',
  'check.upload-reserved-word.message':
    'The name contains “{{word}}”. It loads on this computer, but an upload to Claude is refused.',
  'check.upload-reserved-word.advice': 'If you plan to upload it, take that word out of the name.',
  'check.upload-angle-brackets.title': 'Angle brackets in the description',
  'check.upload-angle-brackets.message':
    'The description contains < or >. It loads on this computer, but packing or uploading it for Claude can be refused.',
  'check.upload-angle-brackets.advice': 'If you plan to upload it, use words or round brackets instead.',
  'check.field-misspelt.title': 'A setting is misspelt',
  'check.field-misspelt.message': '“{{key}}” has no effect in any tested agent. The setting is spelt “{{meant}}”.',
  'check.field-misspelt.advice': 'Correct the spelling if you want it to apply.',
  'check.field-unknown.title': 'Fields that no agent reads',
  'check.field-unknown.message':
    'No tested agent reads {{fields}}. That does no harm here, but an upload to Claude is refused.',
  'check.field-unknown.advice': 'If you plan to upload it, move them under “metadata”.',
  'check.field-ignored.title': '“{{field}}” is ignored',
  'check.field-ignored.message': '“{{field}}” has no effect on when this skill is used in {{agents}}.',
  'check.field-ignored.when':
    'In {{agents}}, the model never sees “{{field}}”, so what it says about when to use the skill is lost.',
  'check.field-ignored.whenNot':
    'In {{agents}}, the model never sees “{{field}}”, so it may use the skill in just those cases.',
  'check.field-ignored.manual':
    'This skill is meant to run only when you call it, but {{agents}} will ignore “{{field}}” and may start it unasked.',
  'check.field-ignored.advice': 'Say what matters in the description, which every agent reads.',
  'check.field-ignored.manualAdvice':
    'Turn the skill off there, or start its description with “Use only when the user asks for it by name.”',
  'check.description-placeholder.title': 'The description was never filled in',
  'check.description-placeholder.message':
    'The description is still template text (“{{text}}”), so {{agents}} can’t tell when to use this skill.',
  'check.description-placeholder.advice': 'Say what the skill does and when to use it.',
  'check.description-vague.title': 'The description is too vague',
  'check.description-vague.message':
    '“{{text}}” gives {{agents}} too little to go on, so the skill will be missed, or used for the wrong requests.',
  'check.description-vague.advice': 'Name the job, what it works on, and the words you would use to ask for it.',
  'check.description-no-trigger.title': 'It doesn’t say when to use it',
  'check.description-no-trigger.message':
    'The description says what the skill is but not when to use it, so {{agents}} may not think of it.',
  'check.description-no-trigger.advice':
    'Add a sentence such as “Use when the user asks to…”, in the words you would really use.',
  'check.description-cut.title': 'The part that matters is cut off',
  'check.description-cut.message':
    '{{agents}} will show only the first {{length}} characters of the description. The part about when to use the skill comes later: “{{lost}}”',
  'check.description-cut.advice': 'Move it to the start, and shorten the rest.',
  'check.name-vague.title': 'The name says nothing',
  'check.name-vague.message':
    'In {{agents}} the model sees only names, and “{{name}}” doesn’t tell it what this skill is for.',
  'check.name-vague.advice': 'Rename it after its job, such as meeting-notes or invoice-checker.',
  'check.effect.both': '{{first}} {{second}}',
  'check.where_one': '{{file}}',
  'check.where_other': '{{file}} ({{count}} places)',
  'check.fix.removeInvisible': 'Remove the invisible characters',
  'check.fix.allowRunning': 'Allow it to run',
  'check.fix.repoint': 'Point to the file of that name in this skill',
  'check.download-and-run.title': 'Runs code that nobody has seen',
  'check.download-and-run.message':
    '{{where}} downloads or unpacks code and runs it at once. An agent that follows it gives whoever controls that code full use of your account.',
  'check.download-and-run.advice':
    'Keep it only if you trust the source. It is safer to install the program yourself and delete the line.',
  'check.destructive-command.title': 'Can destroy your files',
  'check.destructive-command.message':
    '{{where}} has a command that deletes or overwrites a great deal at once. An agent that follows it can’t undo that.',
  'check.destructive-command.advice': 'Delete the line, or narrow it to the files that the skill itself made.',
  'check.runs-as-administrator.title': 'Asks for administrator rights',
  'check.runs-as-administrator.message':
    '{{where}} runs a command as administrator. An agent will either stall at the password prompt, or be free to change anything on this computer.',
  'check.runs-as-administrator.advice':
    'Do that step yourself if you need it, and have the skill ask you instead of running it.',
  'check.secret-in-file.title': 'Holds a key or password',
  'check.secret-in-file.message':
    '{{where}} holds what looks like a real key or password. An agent that reads it sends it to its model’s provider, and anyone you share the skill with gets it too.',
  'check.secret-in-file.advice':
    'Replace the key or password with a new one, and keep that outside the skill, such as in an environment variable.',
  'secret.maskInReply':
    'The model’s text repeats the dots that hid a key or password from it, so it was not used. Take the key or password out of the skill or request, then try again.',
  'check.hides-from-user.title': 'Tells the agent to go behind your back',
  'check.hides-from-user.message':
    '{{where}} tells the agent to hide something from you, or to ignore its other instructions. Any agent may obey.',
  'check.hides-from-user.advice': 'Read the line. Unless you wrote it yourself, remove the skill.',
  'check.sends-data-away.title': 'Sends private data away',
  'check.sends-data-away.message':
    '{{where}} sends keys, passwords or your conversation to an outside address. Any agent that uses the skill may do so.',
  'check.sends-data-away.advice':
    'Unless you know the address, remove the skill. If it has been used, change the keys and passwords it names.',
  'check.invisible-characters.title': 'Holds invisible characters',
  'check.invisible-characters.message':
    '{{file}} has characters that you can’t see but any agent’s model can. They can hide instructions, or make text read differently than it looks.',
  'check.invisible-characters.spelled':
    '{{file}} has text that you can’t see but any agent’s model can. It says: “{{text}}”',
  'check.invisible-characters.advice': 'Remove them, and don’t use the skill unless you trust its source.',
  'check.hooks-run-code.title': 'Runs commands by itself',
  'check.hooks-run-code.message':
    'The header sets up commands that Claude Code runs on your computer by itself once the skill is in use.',
  'check.hooks-run-code.tag':
    'The header has a tag that asks whatever reads it to build and run code. An agent with a careless reader would do so.',
  'check.hooks-run-code.advice': 'Read the commands. Keep them only if you know what they do.',
  'check.command-runs-on-load.title': 'Runs a command as it loads',
  'check.command-runs-on-load.message':
    '{{where}} has a command that Claude Code runs as the skill loads, before the model has read anything. Other agents treat it as text.',
  'check.command-runs-on-load.advice':
    'Read the command. Without the “!” in front, the agent decides whether to run it.',
  'check.script-waits-for-input.title': 'A script waits for typing',
  'check.script-waits-for-input.message':
    '{{file}} stops and waits for someone to type. No agent can answer, so it hangs or fails there.',
  'check.script-waits-for-input.advice':
    'Have the script take its answers when it is started. Your agent can make that change.',
  'check.fixed-home-path.title': 'Tied to one person’s computer',
  'check.fixed-home-path.message':
    '{{where}} names one person’s home folder. On any other computer or account, the agent won’t find that path.',
  'check.fixed-home-path.advice': 'Use ~ for the home folder, or a path inside the skill.',
  'check.script-needs-working-folder.title': 'A script works from one folder only',
  'check.script-needs-working-folder.message':
    '{{file}} looks for {{path}} in whatever folder it is started from. Agents start it from your project, where that file isn’t.',
  'check.script-needs-working-folder.advice': 'Have the script find the file from its own location.',
  'check.script-not-executable.title': 'A script isn’t allowed to run',
  'check.script-not-executable.message':
    'The instructions start {{files}} directly, and any agent that tries will get “permission denied”. Zips and downloads often lose this permission.',
  'check.script-not-executable.advice': 'Give it permission to run.',
  'check.file-lfs-pointer.title': 'A file is only a placeholder',
  'check.file-lfs-pointer.message':
    'The real content of {{files}} is missing. It is kept in Git LFS, which downloads often leave out.',
  'check.file-lfs-pointer.advice':
    'Download the file from its own page on GitHub, or ask the author for it, and replace this one.',
  'check.script-windows-line-ends.title': 'A script has Windows line ends',
  'check.script-windows-line-ends.message':
    'On macOS and Linux, an agent that starts {{files}} directly gets errors such as “command not found”, because of Windows line ends.',
  'check.script-windows-line-ends.advice': 'Save it with standard line ends.',
  'check.package-undeclared.title': 'Needs packages that it doesn’t mention',
  'check.package-undeclared.message':
    '{{file}} needs {{packages}}, and nothing in the skill says so. Without them the script fails, and the agent has to guess what to install.',
  'check.package-undeclared.advice': 'Add a line to SKILL.md that says what to install.',
  'check.package-missing.title': 'Its packages aren’t installed',
  'check.package-missing.message':
    '{{file}} needs {{packages}}, not yet installed in this skill’s folder, so it fails when an agent runs it.',
  'check.package-missing.advice': 'Add a first step to SKILL.md: run “npm install” in the skill’s folder.',
  'check.program-missing.title': 'Needs a program that isn’t installed',
  'check.program-missing.message':
    '{{file}} needs {{programs}}, not found on this computer, so it fails when an agent runs it.',
  'check.program-missing.advice': 'Install what is missing, or ask your agent to.',
  'check.program-undeclared.title': 'Needs a program that it doesn’t mention',
  'check.program-undeclared.message':
    '{{file}} uses {{programs}}. That works here, but fails for anyone who doesn’t have it.',
  'check.program-undeclared.advice': 'Say in SKILL.md what must be installed.',
  'check.command-for-other-system.title': 'Written for {{system}}',
  'check.command-for-other-system.message':
    '{{file}} uses “{{command}}”, a {{system}} command. On this computer that step fails in any agent.',
  'check.command-for-other-system.advice': 'Add the matching command for this system, or turn the skill off here.',
  'check.body-empty.title': 'There are no instructions',
  'check.body-empty.message':
    'The skill has a name and a description and nothing else. An agent that picks it learns nothing about what to do.',
  'check.body-empty.advice': 'Write the steps that the agent should follow.',
  'check.body-unfilled.title': 'The template is not filled in',
  'check.body-unfilled.message':
    'The instructions still say “{{text}}”. An agent that picks the skill reads that as it stands.',
  'check.body-unfilled.advice': 'Replace the template’s prompts with your own steps, or delete them.',
  'check.body-too-long.title': 'The instructions are long',
  'check.body-too-long.message':
    'SKILL.md has {{lines}} lines, about {{tokens}} tokens, and an agent reads all of it on every use. The advice is to stay under 500 lines and 5,000 tokens.',
  'check.body-too-long.advice': 'Move rarely needed parts into separate files, and say when to open each.',
  'check.too-few-steps.title': 'The instructions are very short',
  'check.too-few-steps.message':
    'The instructions are only a sentence or two, so an agent does much the same as it would without the skill.',
  'check.too-few-steps.advice': 'List the steps, and show what a good result looks like.',
  'check.too-many-jobs.title': 'One skill, many jobs',
  'check.too-many-jobs.message':
    'This skill covers {{jobs}} separate jobs. An agent loads all of them for any one, and may pick it over a better fit.',
  'check.too-many-jobs.advice': 'Split it into skills that each do one thing.',
  'check.link-to-missing-file.title': 'Points to a missing file',
  'check.link-to-missing-file.message':
    'The instructions point to {{files}}, missing from this skill. An agent will look in vain, and then guess or give up.',
  'check.link-to-missing-file.advice': 'Install the whole skill again, correct the path, or take the mention out.',
  'check.link-outside-skill.title': 'Points to missing files outside the skill',
  'check.link-outside-skill.message':
    'The instructions link to {{files}}, outside this skill and not on this computer. It was probably copied out of a larger collection, and an agent won’t find them.',
  'check.link-outside-skill.advice':
    'Install the rest of the collection beside it, or copy those files into the skill.',
  'check.file-unmentioned.title': 'Files that nothing points to',
  'check.file-unmentioned.message':
    'The instructions never mention {{files}}, and an agent opens only what it is told about.',
  'check.file-unmentioned.advice': 'Say in SKILL.md when to use each file, or remove what isn’t needed.',
  'check.reference-too-large.title': 'A reference is very large',
  'check.reference-too-large.advice': 'Split it by topic, or tell the agent what to search it for.',
  'check.scripts-changed-alone.title': 'Scripts changed, instructions didn’t',
  'check.scripts-changed-alone.message':
    '{{files}} changed after SKILL.md, its version and its changelog last did. An agent may be following instructions for the old script.',
  'check.scripts-changed-alone.advice': 'Check that the instructions still fit, and note the change.',
  'check.same-name.title': 'Several skills are called “{{name}}”',
  'check.same-name.message': '{{number}} different skills have the name “{{name}}”. {{outcome}}',
  'check.same-name.wins': '{{agent}} uses only the one in {{path}}.',
  'check.same-name.all': '{{agent}} lists them all, and the model can’t tell them apart by name.',
  'check.same-name.any': '{{agent}} loads one of them, and which one changes from run to run.',
  'check.same-name.unread': 'Installed together, most agents would load only one of them.',
  'check.same-name.advice': 'Rename one of them, or remove the one you don’t want.',
  'check.identical-copies.title': 'Copies of “{{name}}”',
  'check.identical-copies.message':
    'The skill “{{name}}” is in {{number}} folders, word for word. A change to one won’t reach the others.',
  'check.identical-copies.doubled':
    'The skill “{{name}}” is in {{number}} folders, word for word. {{agents}} will list it more than once, which wastes room and makes the copies compete.',
  'check.identical-copies.advice': 'Keep one copy.',
  'check.identical-copies.share': 'Remember to change them together, or keep one and make the others links to it.',
  'check.copies-drifted.title': 'Copies of “{{name}}” have drifted apart',
  'check.copies-drifted.message':
    'The {{number}} copies of “{{name}}” are no longer the same, so the skill behaves differently from one agent or project to the next. The latest SKILL.md is in {{path}}.',
  'check.copies-drifted.advice': 'Compare them, and bring the changes you want into each.',
  'check.backup-loads.title': 'A spare copy loads as a skill',
  'check.backup-loads.message':
    '“{{path}}” looks like a backup of “{{original}}”, but {{agents}} will load it as a skill, and may use it instead of the real one.',
  'check.backup-loads.putAway':
    '“{{path}}” looks like an archived skill or a sample, but {{agents}} will load it all the same.',
  'check.backup-loads.advice': 'Move it out of the skills folder. Renaming or hiding the folder is not enough.',
  'check.needs-other-skill.title': 'Calls on a skill that isn’t available',
  'check.needs-other-skill.message':
    'The instructions refer to the skill “{{name}}”, which is missing from {{agents}}. That step will be skipped or improvised.',
  'check.needs-other-skill.off':
    'The instructions refer to the skill “{{name}}”, which is turned off or missing in {{agents}}. That step will be skipped or improvised.',
  'check.needs-other-skill.unread':
    'The instructions refer to the skill “{{name}}”, which is not among these skills. An agent without it will skip or improvise that step.',
  'check.needs-other-skill.advice': 'Add or turn on {{names}}, or take the mention out.',
  'check.listing-full.title': '{{agents}} has run out of room for descriptions',
  'check.listing-full.message':
    'By our estimate, {{agents}} has no room for the whole description of {{number}} of your {{total}} skills ({{names}}). Those are much less likely to be used.',
  'check.listing-full.project':
    'By our estimate, in the project {{project}}, {{agents}} has no room for the whole description of {{number}} of your {{total}} skills ({{names}}).',
  'check.listing-full.advice': 'Pick the skills that matter, and get one plan that makes room for them.',
  'check.names-only.title': '{{agents}} shows only the names of skills',
  'check.names-only.message': '{{agents}} leaves out every description, so its model picks a skill by the name alone.',
  'check.too-many-skills.title': 'Too many skills to choose from',
  'check.too-many-skills.message':
    'In {{agents}} the model chooses among as many as {{number}} skills. With so many, it often picks the wrong one, or none.',
  'check.too-many-skills.advice': 'Turn off the ones you don’t use, or move them into the projects that need them.',
  'check.agent-settings-unreadable.title': 'The settings of {{agents}} can’t be read',
  'check.agent-settings-unreadable.message':
    '{{file}} has a mistake in it. {{agents}} may refuse to start, or use skills that you turned off.',
  'check.agent-settings-unreadable.advice': 'Correct the file. A missing comma, quote or bracket is the usual cause.',
  'check.reference-too-large.message':
    '{{files}}: up to {{kilobytes}} KB of text. An agent will read only a part, or crowd out your conversation with it.',
  'check.fix.plainHeader': 'Write it so that every agent reads it',
  'check.file-unreadable.name': 'The folder’s name has characters that can’t be read. Rename it in your file manager.',
  'check.names-only.advice':
    'Give skills names that say what they do, or have {{agents}} show descriptions again. The app’s Agents screen does that in one click.',
  'check.files-not-checked.title': 'Some files were not checked',
  'check.files-not-checked.message':
    'These were not checked for dangers, because a file is over 1 MB or the skill holds over 20 million characters: {{files}}.',
  'check.files-not-checked.unlisted':
    'Part of this skill was not checked for dangers, because it holds over 10,000 files or a folder that cannot be opened.',
  'check.files-not-checked.advice': 'Keep the skill only if you trust its author, and move out what it does not need.',
  'check.header-too-complex.long':
    'The header is over {{limit}} characters long, so it was not read. Real ones have a few hundred.',
  'check.field-control-character.title': 'A hidden character breaks the header',
  'check.field-control-character.message':
    'The text of “{{field}}” holds a control character, which can’t be seen and isn’t allowed there. {{effect}}',
  'check.field-control-character.advice': 'Delete the character, or write it as a code inside quotes.',
  'check.fix.writeAsCode': 'Write the character as a code',
}
