/** The server's public address, as the console has it: https, and no slash at the end. */
export const SERVER = 'https://wuren.example.com';
