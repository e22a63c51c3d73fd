import { Component, Suspense, type ReactNode } from 'react'
import { toErrorMessage, type Message } from '../../shared/messages/message.ts'
import { QueryResultView, LoadingIndicator } from './layout.tsx'

/** An error and Suspense boundary, so that a screen that suspends or throws does not unmount the rest of the window. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { error?: Message }> {
  override state: { error?: Message } = {}

  static getDerivedStateFromError(error: unknown) {
    return { error: toErrorMessage(error) }
  }

  override render() {
    const { error } = this.state
    if (!error) return <Suspense fallback={<LoadingIndicator />}>{this.props.children}</Suspense>
    return (
      <QueryResultView query={{ error, reload: () => this.setState({ error: undefined }) }}>
        {() => null}
      </QueryResultView>
    )
  }
}
