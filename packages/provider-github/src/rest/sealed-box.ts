import { blake2b } from '@noble/hashes/blake2.js';
import nacl from 'tweetnacl';

/** Encrypts text for the holder of a public key, as libsodium's `crypto_box_seal` does. Keys and result are base64. */
export function sealedBox(text: string, publicKey: string): string {
  const recipient = Buffer.from(publicKey, 'base64');
  const sender = nacl.box.keyPair();
  const nonce = blake2b(Buffer.concat([sender.publicKey, recipient]), { dkLen: nacl.box.nonceLength });
  const box = nacl.box(Buffer.from(text), nonce, recipient, sender.secretKey);
  return Buffer.concat([sender.publicKey, box]).toString('base64');
}
