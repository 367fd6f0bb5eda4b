# Makes scdoc's output pass mandoc's lint: no empty paragraphs, a title in capitals, and no long lines of text.
/^\.PP?$/ { pending = last !~ /^\.S[HS]/; next }
pending && /^\.RE/ { print; next }
pending && !/^\.(S[HS]|IP)( |$)/ { print ".PP" }
/^\.TH/ { $2 = toupper($2) }
/^\.(nf|TS)/ { verbatim = 1 }
/^\.(fi|TE)/ { verbatim = 0 }
!verbatim && !/^\./ {
	while (length($0) > 80 && match(substr($0, 1, 80), /^.*[^ \\] [^ .']/)) {
		print substr($0, 1, RLENGTH - 2)
		$0 = substr($0, RLENGTH)
	}
}
{ print; pending = 0; last = $0 }
