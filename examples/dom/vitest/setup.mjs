import { install } from 'rastra/dom';

install(window, { root: `${import.meta.dirname}/../..` });
