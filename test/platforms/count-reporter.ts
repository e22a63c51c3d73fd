/** A Vitest reporter that prints the number of skipped tests for each reason. */
export default class CountReporter {
  onTestRunEnd(testModules) {
    const skippedTests = testModules.flatMap((testModule) => [...testModule.children.allTests('skipped')])
    const testsByReason = Map.groupBy(
      skippedTests,
      (test: any) => test.result().note ?? 'no reason given, or filtered out',
    )
    for (const [reason, tests] of testsByReason) console.log(`Skipped ${tests.length}: ${reason}`)
  }
}
