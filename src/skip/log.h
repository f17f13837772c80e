// The calls that have been put off, in order, and the walk that decides which to drop and which to make now.
#pragma once

#include "base/array.h"
#include "skip/uses.h"

typedef struct SkipEntry SkipEntry;

// Zero all but `inner` and `frame` to begin.
typedef struct SkipLog {
    SkipDevice inner;
    ARRAY(SkipEntry *) entries;
    SkipObjects objects;
    size_t size;          // Bytes of the entries, and of the released objects that they keep alive.
    uint64_t frame;       // Counts, from 1, the frames that have had a call.
    uint64_t walks;       // In all,
    uint32_t frame_walks; // and in this frame.
    size_t made, dropped; // Calls that have left the log since its owner last set these to 0.
    bool has_failed;      // A call that was put off found no memory.
} SkipLog;

// Puts the call off, or makes it at once if it is an upload that nothing has to wait for, or cannot be kept.
// False if it was made, and found no memory.
bool skip_log_add(SkipLog *log, const SkipCall *call);

// These make the calls that must come before the object is read, or is changed.
void skip_log_await_writes(SkipLog *log, const void *handle);
void skip_log_await_uses(SkipLog *log, const void *handle);
// A buffer's bytes as they are after all the logged calls, until it is next written.
const void *skip_log_read_buffer(SkipLog *log, DeviceBuffer *buffer);
// To be called before a buffer is changed behind the log's back.
void skip_log_forget_contents(SkipLog *log, const DeviceBuffer *buffer);

// Has the device release the object once no logged call needs it.
void skip_log_release(SkipLog *log, SkipKind kind, void *handle);

// Makes the calls that are SKIP_FRAMES frames old and still matter.
void skip_log_end_frame(SkipLog *log);
// Makes all the calls that still matter.
void skip_log_flush(SkipLog *log);
// Drops every call, and frees the log's memory. It may be used again.
void skip_log_clear(SkipLog *log);
