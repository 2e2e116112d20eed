import { Component, type ReactNode } from 'react'
import { Failed } from './states'

interface ErrorBoundaryProps {
  /** Going anywhere else gives the screen another try. */
  address: string
  children: ReactNode
}

/** Keeps a fault in one screen from blanking the window. */
export class ErrorBoundary extends Component<ErrorBoundaryProps, { error: Error | null }> {
  override state = { error: null }

  static getDerivedStateFromError(error: Error) {
    return { error }
  }

  override componentDidUpdate(before: ErrorBoundaryProps) {
    if (this.state.error && before.address !== this.props.address) this.setState({ error: null })
  }

  override render() {
    const { error } = this.state
    return error ? <Failed error={error} onRetry={() => this.setState({ error: null })} /> : this.props.children
  }
}
