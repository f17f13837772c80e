// The two ways in which a call on a page fails by no fault of Rastra's.
'use strict';

/** The caller asked for something that makes no sense. */
class UsageError extends Error {
  name = 'UsageError';
}

/** The page timed out, died, or lacks what the call needs. */
class PageError extends Error {
  name = 'PageError';
}

module.exports = { PageError, UsageError };
