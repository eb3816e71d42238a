// What Emscripten's lariat.js defines, for the type check of player.js.
declare function createLariat(settings: object): Promise<{ FS: any; SDL2?: any; callMain(words: string[]): void }>;
