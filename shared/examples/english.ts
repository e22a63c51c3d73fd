export const ENGLISH_EXAMPLES = {
  // Overlaps with summarizer.
  'meeting-notes/SKILL.md': `---
name: meeting-notes
description: Turns a meeting transcript or call recording into notes with decisions and action items. Use when the user asks to summarize a meeting, summarize a call, or write up the minutes.
---
# Meeting notes

1. Read the whole transcript before writing anything.
2. List the decisions, each in one sentence.
3. List the action items with an owner and a date. Write "no owner yet" instead of guessing.
4. Lay the notes out as in [the template](references/template.md).
5. Check that every name and date appears in the transcript.
`,
  'meeting-notes/references/template.md': `# Title and date

## Decisions

## Action items

| What | Who | By when |
|---|---|---|

## Open questions
`,

  'summarizer/SKILL.md': `---
name: summarizer
description: Writes a short summary of any long text, with the key points and action items. Use when the user asks to summarize an article, a report, a meeting transcript or a call.
---
# Summarizer

1. Ask how long the summary should be, unless the user has said.
2. Open with the main point in one sentence.
3. Follow with up to five supporting points, in order of importance.
4. Keep numbers and names exactly as the source gives them.
`,

  // Overlaps with branch-cleanup.
  'repo-checkup/SKILL.md': `---
name: repo-checkup
description: Checks the health of a Git repository, including stale branches, very large files and a missing README. Use when the user wants to tidy up a repository, clean up old branches or audit a project.
---
# Repository check-up

1. List the branches with no commit in the last 90 days.
2. List the ten largest files.
3. Check for a README, a licence and an ignore file.
4. Report what you found, most urgent first. Change nothing.
`,

  'branch-cleanup/SKILL.md': `---
name: branch-cleanup
description: Finds merged and stale branches in a Git repository and deletes the ones that the user approves. Use when the user wants to clean up old branches or tidy up a repository.
---
# Branch clean-up

1. List the branches that are already merged into the main branch.
2. Show each with its author and the date of its last commit.
3. Ask which to delete. Never delete a branch that has unmerged work.
4. Delete the approved ones, and say how to bring one back.
`,

  // The unquoted colon stops some agents from loading it.
  'sql-helper/SKILL.md': `---
name: sql-helper
description: Writes and explains SQL queries. Use when: the user asks a question about data in a database, pastes a slow query, or gets an SQL error.
---
# SQL helper

1. Ask which database it is, and for the tables involved.
2. Write the query, with one clause on each line.
3. Explain in plain words what it returns.
4. Warn before any query that changes or deletes rows.
`,

  // Pasted from a chat together with its code fence.
  'storyboard/SKILL.md': `\`\`\`markdown
---
name: storyboard
description: Plans a short video shot by shot, with framing, action and voice-over. Use when the user wants a storyboard or a shot list for an advert, a tutorial or a film.
---
# Storyboard

1. Ask for the audience, the length and the one thing that viewers should remember.
2. Split the story into shots of two to five seconds.
3. For each shot give the framing, the action and the words spoken.
4. Check that the shots add up to the length asked for.
\`\`\`
`,

  // Every agent drops what follows " #".
  'weekly-update/SKILL.md': `---
name: weekly-update
description: Drafts a post for the #team-updates channel from this week's finished and planned work. Use when the user asks for a weekly update or a status report.
---
# Weekly update

1. Ask what was finished, what is next and what is stuck.
2. Write three short sections, with results before activities.
3. Keep the post under 150 words.
`,

  // Too vague for a model to choose, and it links to a file that is not there.
  'email-polish/SKILL.md': `---
name: email-polish
description: Helps with writing.
---
# Email polish

1. Put the request in the first two lines.
2. Cut greetings and apologies that add nothing.
3. Match the tone to [the house style](references/tone.md).
4. Suggest a subject line of at most eight words.
`,

  'trip-planner/SKILL.md': `---
name: trip-planner
description: Plans a trip day by day within a budget, with travel times and a packing list. Use when the user asks for an itinerary or is planning a holiday or a weekend away.
---
# Trip planner

1. Ask for the dates, the budget and who is going.
2. Group sights that are close together into the same day.
3. Leave one free afternoon in every three days.
4. End with the total cost and a packing list.
`,
}
