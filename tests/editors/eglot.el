;;; Drives Eglot through notes.md: prints the underlined words, then applies a quick fix.  -*- lexical-binding: t -*-

(require 'eglot)

;; Eglot's own limits are too short for a busy machine.
(setq eglot-connect-timeout 300
      jsonrpc-default-request-timeout 300)

(defun wait-for (predicate)
  (with-timeout (300 (error "Timed out"))
    (while (not (funcall predicate))
      (accept-process-output nil 0.05))))

(find-file "notes.md")
(text-mode)
;; Batch mode has no command loop, which is where `eglot-ensure' connects and Flymake starts.
(run-hooks 'post-command-hook)
(wait-for #'eglot-current-server)
(flymake-start)
(wait-for #'flymake-diagnostics)

(dolist (found (flymake-diagnostics))
  (princ (format "%s\n" (buffer-substring (flymake-diagnostic-beg found) (flymake-diagnostic-end found)))))

(search-forward "andriod")
(eglot-execute (eglot-current-server) (car (eglot-code-actions (match-beginning 0) (match-end 0) "quickfix")))
(save-buffer)
(eglot-shutdown (eglot-current-server) nil 300)
