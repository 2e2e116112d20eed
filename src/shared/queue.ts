/** Runs work one piece after another, in the order that it was added. A piece that fails holds up no other. */
export class Queue {
  private tail: Promise<unknown> = Promise.resolve()

  add<Value>(work: () => Value | Promise<Value>): Promise<Value> {
    const result = this.tail.then(work)
    this.tail = result.catch(() => {})
    return result
  }

  /** Waits for all that was added so far. */
  drain(): Promise<void> {
    return this.add(() => {})
  }
}
