.PHONY: deb
deb: ## build a Debian package in B/deb; MAINTAINER='Name <address>' unless this is a git clone
	@B=$(B) VERSION=$(VERSION) policy/debian/build
