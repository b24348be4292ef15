import { drawingSVG, pdf417 } from 'bwip-js/browser';

/** Black on white in either theme, as a scanner needs. In a file of its own, so that only this symbology is bundled. */
export function barcodeImage(text: string): string {
  const options = { bcid: 'pdf417', text, backgroundcolor: 'FFFFFF', padding: 6 };
  return `data:image/svg+xml,${encodeURIComponent(pdf417(options, drawingSVG()))}`;
}
