import { bodyEmpty } from './contents/body-empty.ts'
import { bodyUnfilled } from './contents/body-unfilled.ts'
import { bodyTooLong } from './contents/body-too-long.ts'
import { fileLfsPointer } from './contents/file-lfs-pointer.ts'
import { fileUnmentioned } from './contents/file-unmentioned.ts'
import { linkOutsideSkill } from './contents/link-outside-skill.ts'
import { linkToMissingFile } from './contents/link-to-missing-file.ts'
import { referenceTooLarge } from './contents/reference-too-large.ts'
import { scriptsChangedAlone } from './contents/scripts-changed-alone.ts'
import { tooFewSteps } from './contents/too-few-steps.ts'
import { tooManyJobs } from './contents/too-many-jobs.ts'
import { commandRunsOnLoad } from './danger/command-runs-on-load.ts'
import { destructiveCommand } from './danger/destructive-command.ts'
import { downloadAndRun } from './danger/download-and-run.ts'
import { filesNotChecked } from './danger/files-not-checked.ts'
import { headerIsCode } from './danger/header-is-code.ts'
import { hidesFromUser } from './danger/hides-from-user.ts'
import { hooksRunCode } from './danger/hooks-run-code.ts'
import { invisibleCharacters } from './danger/invisible-characters.ts'
import { runsAsAdministrator } from './danger/runs-as-administrator.ts'
import { secretInFile } from './danger/secret-in-file.ts'
import { sendsDataAway } from './danger/sends-data-away.ts'
import { descriptionCut } from './description/description-cut.ts'
import { descriptionNoTrigger } from './description/description-no-trigger.ts'
import { descriptionPlaceholder } from './description/description-placeholder.ts'
import { descriptionVague } from './description/description-vague.ts'
import { nameVague } from './description/name-vague.ts'
import { agentSettingsUnreadable } from './library/agent-settings-unreadable.ts'
import { backupLoads } from './library/backup-loads.ts'
import { builtInReplaced } from './library/built-in-replaced.ts'
import { copiesDrifted } from './library/copies-drifted.ts'
import { identicalCopies } from './library/identical-copies.ts'
import { instructionsStale } from './library/instructions-stale.ts'
import { listingFull } from './library/listing-full.ts'
import { namesOnly } from './library/names-only.ts'
import { needsOtherSkill } from './library/needs-other-skill.ts'
import { pluginEntryInvalid } from './library/plugin-entry-invalid.ts'
import { requirementUnmet } from './library/requirement-unmet.ts'
import { sameName } from './library/same-name.ts'
import { settingLeavesNoInvoker } from './library/setting-leaves-no-invoker.ts'
import { skillDenied } from './library/skill-denied.ts'
import { tooManySkills } from './library/too-many-skills.ts'
import { byteOrderMark } from './loading/byte-order-mark.ts'
import { descriptionComment } from './loading/description-comment.ts'
import { descriptionCutAtHash } from './loading/description-cut-at-hash.ts'
import { descriptionIsList } from './loading/description-is-list.ts'
import { descriptionMissing } from './loading/description-missing.ts'
import { encodingUnknown } from './loading/encoding-unknown.ts'
import { encodingUtf16 } from './loading/encoding-utf16.ts'
import { fieldControlCharacter } from './loading/field-control-character.ts'
import { fieldGivenTwice } from './loading/field-given-twice.ts'
import { fieldIndent } from './loading/field-indent.ts'
import { fieldLabel } from './loading/field-label.ts'
import { fieldNeedsQuotes } from './loading/field-needs-quotes.ts'
import { fieldWrongType } from './loading/field-wrong-type.ts'
import { fileEmpty } from './loading/file-empty.ts'
import { fileIsLink } from './loading/file-is-link.ts'
import { fileMissing } from './loading/file-missing.ts'
import { fileName } from './loading/file-name.ts'
import { fileNotText } from './loading/file-not-text.ts'
import { fileTooLarge } from './loading/file-too-large.ts'
import { fileUnreadable } from './loading/file-unreadable.ts'
import { folderEmpty } from './loading/folder-empty.ts'
import { folderTooLarge } from './loading/folder-too-large.ts'
import { headerDashes } from './loading/header-dashes.ts'
import { headerMisread } from './loading/header-misread.ts'
import { headerMissing } from './loading/header-missing.ts'
import { headerTooComplex } from './loading/header-too-complex.ts'
import { headerUnclosed } from './loading/header-unclosed.ts'
import { headerUnreadable } from './loading/header-unreadable.ts'
import { linkAsText } from './loading/link-as-text.ts'
import { linkBroken } from './loading/link-broken.ts'
import { nameMissing } from './loading/name-missing.ts'
import { noInvoker } from './loading/no-invoker.ts'
import { oldLineEnds } from './loading/old-line-ends.ts'
import { pastedCodeFence } from './loading/pasted-code-fence.ts'
import { textAboveHeader } from './loading/text-above-header.ts'
import { fileWithoutFolder } from './placement/file-without-folder.ts'
import { folderHidden } from './placement/folder-hidden.ts'
import { folderNameReserved } from './placement/folder-name-reserved.ts'
import { folderNestedTwice } from './placement/folder-nested-twice.ts'
import { folderTooDeep } from './placement/folder-too-deep.ts'
import { linkRefused } from './placement/link-refused.ts'
import { skillInsideSkill } from './placement/skill-inside-skill.ts'
import type { Rule } from './rule.ts'
import { argumentSubstituted } from './scripts/argument-substituted.ts'
import { commandForOtherSystem } from './scripts/command-for-other-system.ts'
import { fixedHomePath } from './scripts/fixed-home-path.ts'
import { packageMissing } from './scripts/package-missing.ts'
import { packageUndeclared } from './scripts/package-undeclared.ts'
import { programMissing } from './scripts/program-missing.ts'
import { programUndeclared } from './scripts/program-undeclared.ts'
import { scriptNeedsWorkingFolder } from './scripts/script-needs-working-folder.ts'
import { scriptNotExecutable } from './scripts/script-not-executable.ts'
import { scriptWaitsForInput } from './scripts/script-waits-for-input.ts'
import { scriptWindowsLineEnds } from './scripts/script-windows-line-ends.ts'
import { variableNotSubstituted } from './scripts/variable-not-substituted.ts'
import { compatibilityTooLong } from './spec/compatibility-too-long.ts'
import { descriptionTooLong } from './spec/description-too-long.ts'
import { fieldIgnored } from './spec/field-ignored.ts'
import { fieldMisspelt } from './spec/field-misspelt.ts'
import { fieldUnknown } from './spec/field-unknown.ts'
import { nameDiffersFromFolder } from './spec/name-differs-from-folder.ts'
import { nameFormat } from './spec/name-format.ts'
import { nameRefused } from './spec/name-refused.ts'
import { uploadAngleBrackets } from './spec/upload-angle-brackets.ts'
import { uploadReservedWord } from './spec/upload-reserved-word.ts'

/** All rules, keyed by the directory that contains them. */
export const RULES = {
  loading: [
    byteOrderMark,
    descriptionComment,
    descriptionCutAtHash,
    descriptionIsList,
    descriptionMissing,
    encodingUnknown,
    encodingUtf16,
    fieldGivenTwice,
    fieldIndent,
    fieldLabel,
    fieldNeedsQuotes,
    fieldControlCharacter,
    fieldWrongType,
    fileEmpty,
    fileIsLink,
    fileMissing,
    fileName,
    fileNotText,
    fileTooLarge,
    fileUnreadable,
    folderEmpty,
    folderTooLarge,
    headerDashes,
    headerMisread,
    headerMissing,
    headerTooComplex,
    headerUnclosed,
    headerUnreadable,
    linkAsText,
    linkBroken,
    nameMissing,
    noInvoker,
    oldLineEnds,
    pastedCodeFence,
    textAboveHeader,
  ],
  placement: [
    fileWithoutFolder,
    folderHidden,
    folderNameReserved,
    folderNestedTwice,
    folderTooDeep,
    linkRefused,
    skillInsideSkill,
  ],
  spec: [
    compatibilityTooLong,
    descriptionTooLong,
    fieldIgnored,
    fieldMisspelt,
    fieldUnknown,
    nameDiffersFromFolder,
    nameFormat,
    nameRefused,
    uploadAngleBrackets,
    uploadReservedWord,
  ],
  description: [descriptionCut, descriptionNoTrigger, descriptionPlaceholder, descriptionVague, nameVague],
  library: [
    agentSettingsUnreadable,
    backupLoads,
    builtInReplaced,
    copiesDrifted,
    identicalCopies,
    instructionsStale,
    listingFull,
    namesOnly,
    needsOtherSkill,
    pluginEntryInvalid,
    requirementUnmet,
    sameName,
    skillDenied,
    settingLeavesNoInvoker,
    tooManySkills,
  ],
  contents: [
    bodyEmpty,
    bodyUnfilled,
    bodyTooLong,
    fileLfsPointer,
    fileUnmentioned,
    linkOutsideSkill,
    linkToMissingFile,
    referenceTooLarge,
    scriptsChangedAlone,
    tooFewSteps,
    tooManyJobs,
  ],
  scripts: [
    argumentSubstituted,
    commandForOtherSystem,
    fixedHomePath,
    packageMissing,
    packageUndeclared,
    programMissing,
    programUndeclared,
    scriptNeedsWorkingFolder,
    scriptNotExecutable,
    scriptWaitsForInput,
    scriptWindowsLineEnds,
    variableNotSubstituted,
  ],
  danger: [
    commandRunsOnLoad,
    destructiveCommand,
    downloadAndRun,
    filesNotChecked,
    headerIsCode,
    hidesFromUser,
    hooksRunCode,
    invisibleCharacters,
    runsAsAdministrator,
    secretInFile,
    sendsDataAway,
  ],
} satisfies Record<string, readonly Rule[]>
