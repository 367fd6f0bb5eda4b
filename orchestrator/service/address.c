#include "service/address.h"

#include "box/files.h"
#include "model/error.h"

#include <arpa/inet.h>
#include <netdb.h>

typedef struct addrinfo Addresses;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Addresses, freeaddrinfo)

static gboolean split(const char *address, char **host, int *port)
{
	g_autofree char *url = g_strconcat(strstr(address, "://") != NULL ? "" : "//", address, NULL);

	return g_uri_split(url, G_URI_FLAGS_NONE, NULL, NULL, host, port, NULL, NULL, NULL, NULL) && *host != NULL;
}

gboolean address_is_loopback(const char *address)
{
	g_autofree char *host = NULL;
	struct in_addr number;

	return split(address, &host, NULL) &&
	       (g_str_equal(host, "localhost") || g_str_equal(host, "::1") ||
	        (inet_pton(AF_INET, host, &number) == 1 && ntohl(number.s_addr) >> 24 == IN_LOOPBACKNET));
}

static char *address_of(int fd)
{
	struct sockaddr_storage address = {};
	socklen_t size = sizeof address;
	char host[NI_MAXHOST] = "", port[NI_MAXSERV] = "";

	getsockname(fd, (struct sockaddr *)&address, &size);
	getnameinfo((struct sockaddr *)&address, size, host, sizeof host, port, sizeof port,
	            NI_NUMERICHOST | NI_NUMERICSERV);
	return address.ss_family == AF_INET6 ? g_strdup_printf("[%s]:%s", host, port)
	                                     : g_strdup_printf("%s:%s", host, port);
}

int address_listen(const char *address, char **bound, GError **error)
{
	g_autofree char *host = NULL;
	g_autoptr(Addresses) found = NULL;
	int port, fd;

	if (!split(address, &host, &port) || port < 0 ||
	    getaddrinfo(host, strrchr(address, ':') + 1, &(Addresses){ .ai_socktype = SOCK_STREAM }, &found) != 0) {
		fail_with(error, ERROR_USAGE, "cannot listen on '%s': expected HOST:PORT, such as 127.0.0.1:8080",
		          address);
		return -1;
	}
	fd = socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
	if (fd < 0 || setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){ 1 }, sizeof(int)) != 0 ||
	    bind(fd, found->ai_addr, found->ai_addrlen) != 0 || listen(fd, SOMAXCONN) != 0) {
		fail_errno(error, "cannot listen on %s", address);
		close_fd(&fd);
		return -1;
	}
	*bound = address_of(fd);
	return fd;
}
