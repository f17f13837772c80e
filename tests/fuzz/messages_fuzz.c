// Lets libFuzzer drive a target that is in JavaScript. Each input goes to a Node process, messages-server.js,
// which answers with how often each block of its code ran. If it ends instead, the input is a finding.
#include "fuzz/fuzz.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    COUNTERS = 1 << 14
};

// libFuzzer reads this section beside the compiler's own counters.
__attribute__((section("__libfuzzer_extra_counters"), used)) static uint8_t counters[COUNTERS];

// Gives a socket whose other end is the server's standard input and output.
static int start_server(void) {
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends), 0);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    pid_t server;
    assert_int_equal(
        posix_spawnp(&server, "node", &actions, NULL, (char *[]){"node", SERVER_FILE, NULL}, environ), 0);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    return ends[0];
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static int server = -1;
    if (server < 0)
        server = start_server();
    // A packet of js/page/channel.js, whose head is 0.
    const uint32_t start[] = {sizeof(uint32_t), (uint32_t)size, 0x20202030};
    assert_int_equal(write(server, start, sizeof start), sizeof start);
    assert_int_equal(write(server, data, size), size);
    // libFuzzer's alarm cuts a wait short.
    for (size_t held = 0; held < COUNTERS;) {
        ssize_t count = TEMP_FAILURE_RETRY(read(server, counters + held, COUNTERS - held));
        if (count <= 0)
            abort();
        held += (size_t)count;
    }
    return 0;
}
