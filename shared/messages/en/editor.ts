export const editor = {
  'editor.cannotSetField':
    'The top of this skill’s file is too damaged to change “{{field}}” safely. Fix it in the Edit tab first.',
}
