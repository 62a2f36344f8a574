package editor

import "slices"

// Tell queues a notice, which is no error, for the next frame. It ignores "".
func (e *Editor) Tell(notice string) {
	_ = e.change(func() error { e.tell(notice); return nil })
}

// tell is Tell for a caller that holds the lock.
func (e *Editor) tell(notice string) {
	if notice != "" && !slices.Contains(e.notices, notice) {
		e.notices = append(e.notices, notice)
	}
}

func (e *Editor) takeNotices() []string {
	e.tell(e.session.TakeNotice())
	notices := e.notices
	e.notices = nil
	return notices
}

// answerWithNotices makes a change for a request. Its notices go in the reply, after those given.
func (e *Editor) answerWithNotices(notices []string, change func() error) (Reply, error) {
	err := e.change(func() error {
		err := change()
		if err == nil {
			notices = append(notices, e.takeNotices()...)
		}
		return err
	})
	return jsonReply(notices), err
}
