import './dialog.css'
import { X } from 'lucide-react'
import { type ReactNode, useLayoutEffect, useRef } from 'react'
import { rescueFocus } from '../shell/focus'
import { Button } from './button'
import { InlineError } from './states'

interface ModalProps {
  label: string
  className?: string
  onClose(): void
  children: ReactNode
}

/** Open for as long as it is rendered. The platform's dialog traps the focus and gives it back. */
export function Modal({ label, className = '', onClose, children }: ModalProps) {
  const element = useRef<HTMLDialogElement>(null)
  useLayoutEffect(() => {
    const dialog = element.current
    dialog?.showModal()
    const first = (selector: string) => dialog?.querySelector<HTMLElement>(selector)
    // A form with no field starts on Cancel.
    const start =
      first('[data-autofocus]') ?? first('form :is(input, select, textarea)') ?? first('.dialog-foot button')
    start?.focus()
    return () => {
      dialog?.close()
      // What opened the dialog may go with it.
      setTimeout(rescueFocus)
    }
  }, [])
  return (
    <dialog ref={element} className={`modal ${className}`} aria-label={label} closedby="any" onCancel={onClose}>
      {children}
    </dialog>
  )
}

interface DialogProps {
  title: string
  isWide?: boolean
  onClose(): void
  children: ReactNode
}

export function Dialog({ title, isWide, onClose, children }: DialogProps) {
  return (
    <Modal label={title} className={isWide ? 'dialog dialog-wide' : 'dialog'} onClose={onClose}>
      <div className="dialog-head row">
        <h2 className="grow two-lines">{title}</h2>
        <Button variant="quiet" icon={X} aria-label="Close" onClick={onClose} />
      </div>
      {children}
    </Modal>
  )
}

interface FormDialogProps extends Omit<DialogProps, 'isWide'> {
  submitLabel: string
  /** The write that the form makes. Its failure is shown in the dialog, which stays open. */
  write: { isPending: boolean; error: Error | null }
  onSubmit(fields: Record<string, string>): void
}

export function FormDialog({ submitLabel, write, onSubmit, children, ...dialog }: FormDialogProps) {
  return (
    <Dialog {...dialog}>
      <form
        className="dialog-form"
        onSubmit={(event) => {
          event.preventDefault()
          if (write.isPending) return
          onSubmit(
            Object.fromEntries([...new FormData(event.currentTarget)].map(([name, value]) => [name, String(value)])),
          )
        }}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || !(event.metaKey || event.ctrlKey)) return
          event.preventDefault()
          event.currentTarget.requestSubmit()
        }}
      >
        <div className="dialog-body">
          {children}
          <InlineError error={write.error} />
        </div>
        <div className="dialog-foot row">
          <Button onClick={dialog.onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={write.isPending}>
            {submitLabel}
          </Button>
        </div>
      </form>
    </Dialog>
  )
}
